<?xml version='1.0' encoding='UTF-8'?>
<result format="4" digest="e991c3dadcc138e696348c8798190697b0aaf46335f233f1f19f875561a412be" algorithm="bare" kind="pairs" status="complete" created="2026-12-31T15:06:15.084+00:00" stand="0.4.0">
  <run rates="per-pair" far-max="0.2" as-measured="false" far-from-clause="false" faces="true" protocol="pairs" fingerprint="51d99fd55fa0cfd4" scores-file="bare.4fe168aff0a0.npy" scores="similarity" partial="false" source="a97e3ca333a63af3 34e8fb0492e8ab79" results-folder="file:///site/bare" command="stand scores import --name bare --genuine true.txt --impostor false.txt --out bare" seal="ade07266c7d5b705">
    <setting name="far_max" value="0.2"/>
  </run>
  <operating-point rates="per-test" far-max="0.2" reason="its scores are single pairs, not searches of a whole base" lack="single-pairs"/>
  <operating-point rates="per-pair" far-max="0.2" threshold="-40.0" digits="4" far="0.0196078431372549" frr="0.0" fmr="0.0196078431372549" fnmr="0.0" false-accepts="4" impostor-trials="204" false-rejects="0" genuine-trials="36" far-low="0.0" far-high="1.0" frr-low="0.0" frr-high="1.0" effective-trials="0.0" confidence="0.95" origin="measured"/>
  <operating-point rates="open-set" far-max="0.2" reason="its scores are single pairs, not searches of a whole base" lack="single-pairs"/>
  <sweep rates="per-pair" eer="0.0196078431372549">
    <point threshold="-440.00044" far="1.0" frr="0.0"/>
    <point threshold="-440.0" far="0.9950980392156863" frr="0.0"/>
    <point threshold="-438.0" far="0.9901960784313726" frr="0.0"/>
    <point threshold="-414.0" far="0.9852941176470589" frr="0.0"/>
    <point threshold="-412.0" far="0.9803921568627451" frr="0.0"/>
    <point threshold="-388.0" far="0.9754901960784313" frr="0.0"/>
    <point threshold="-386.0" far="0.9656862745098039" frr="0.0"/>
    <point threshold="-384.0" far="0.9607843137254902" frr="0.0"/>
    <point threshold="-376.0" far="0.9558823529411765" frr="0.0"/>
    <point threshold="-374.0" far="0.946078431372549" frr="0.0"/>
    <point threshold="-372.0" far="0.9411764705882353" frr="0.0"/>
    <point threshold="-360.0" far="0.9362745098039216" frr="0.0"/>
    <point threshold="-358.0" far="0.9313725490196079" frr="0.0"/>
    <point threshold="-354.0" far="0.9264705882352942" frr="0.0"/>
    <point threshold="-348.0" far="0.9166666666666666" frr="0.0"/>
    <point threshold="-346.0" far="0.9117647058823529" frr="0.0"/>
    <point threshold="-334.0" far="0.9068627450980392" frr="0.0"/>
    <point threshold="-328.0" far="0.8970588235294118" frr="0.0"/>
    <point threshold="-326.0" far="0.8872549019607843" frr="0.0"/>
    <point threshold="-314.0" far="0.8676470588235294" frr="0.0"/>
    <point threshold="-308.0" far="0.8578431372549019" frr="0.0"/>
    <point threshold="-306.0" far="0.8480392156862745" frr="0.0"/>
    <point threshold="-304.0" far="0.8431372549019608" frr="0.0"/>
    <point threshold="-294.0" far="0.8284313725490197" frr="0.0"/>
    <point threshold="-292.0" far="0.8235294117647058" frr="0.0"/>
    <point threshold="-286.0" far="0.8137254901960784" frr="0.0"/>
    <point threshold="-274.0" far="0.803921568627451" frr="0.0"/>
    <point threshold="-272.0" far="0.7941176470588235" frr="0.0"/>
    <point threshold="-260.0" far="0.7794117647058824" frr="0.0"/>
    <point threshold="-252.0" far="0.7696078431372549" frr="0.0"/>
    <point threshold="-248.0" far="0.7549019607843137" frr="0.0"/>
    <point threshold="-246.0" far="0.7352941176470589" frr="0.0"/>
    <point threshold="-244.0" far="0.7254901960784313" frr="0.0"/>
    <point threshold="-236.0" far="0.7156862745098039" frr="0.0"/>
    <point threshold="-234.0" far="0.6911764705882353" frr="0.0"/>
    <point threshold="-214.0" far="0.6715686274509803" frr="0.0"/>
    <point threshold="-208.0" far="0.6519607843137255" frr="0.0"/>
    <point threshold="-206.0" far="0.6323529411764706" frr="0.0"/>
    <point threshold="-204.0" far="0.6274509803921569" frr="0.0"/>
    <point threshold="-200.0" far="0.6225490196078431" frr="0.0"/>
    <point threshold="-194.0" far="0.5980392156862745" frr="0.0"/>
    <point threshold="-192.0" far="0.5833333333333334" frr="0.0"/>
    <point threshold="-190.0" far="0.5784313725490197" frr="0.0"/>
    <point threshold="-186.0" far="0.5637254901960784" frr="0.0"/>
    <point threshold="-174.0" far="0.5343137254901961" frr="0.0"/>
    <point threshold="-172.0" far="0.5196078431372549" frr="0.0"/>
    <point threshold="-168.0" far="0.5098039215686274" frr="0.0"/>
    <point threshold="-156.0" far="0.4852941176470588" frr="0.0"/>
    <point threshold="-154.0" far="0.47549019607843135" frr="0.0"/>
    <point threshold="-148.0" far="0.45588235294117646" frr="0.0"/>
    <point threshold="-146.0" far="0.43137254901960786" frr="0.0"/>
    <point threshold="-144.0" far="0.4215686274509804" frr="0.0"/>
    <point threshold="-136.0" far="0.4117647058823529" frr="0.0"/>
    <point threshold="-134.0" far="0.3872549019607843" frr="0.0"/>
    <point threshold="-132.0" far="0.37254901960784315" frr="0.0"/>
    <point threshold="-130.0" far="0.36764705882352944" frr="0.0"/>
    <point threshold="-126.0" far="0.35294117647058826" frr="0.0"/>
    <point threshold="-118.0" far="0.3431372549019608" frr="0.0"/>
    <point threshold="-114.0" far="0.3333333333333333" frr="0.0"/>
    <point threshold="-112.0" far="0.31862745098039214" frr="0.0"/>
    <point threshold="-108.0" far="0.29901960784313725" frr="0.0"/>
    <point threshold="-106.0" far="0.27941176470588236" frr="0.0"/>
    <point threshold="-94.0" far="0.25" frr="0.0"/>
    <point threshold="-92.0" far="0.23529411764705882" frr="0.0"/>
    <point threshold="-88.0" far="0.22549019607843138" frr="0.0"/>
    <point threshold="-86.0" far="0.20588235294117646" frr="0.0"/>
    <point threshold="-84.0" far="0.19607843137254902" frr="0.0"/>
    <point threshold="-76.0" far="0.18627450980392157" frr="0.0"/>
    <point threshold="-74.0" far="0.16666666666666666" frr="0.0"/>
    <point threshold="-72.0" far="0.1568627450980392" frr="0.0"/>
    <point threshold="-68.0" far="0.14215686274509803" frr="0.0"/>
    <point threshold="-66.0" far="0.11764705882352941" frr="0.0"/>
    <point threshold="-64.0" far="0.10784313725490197" frr="0.0"/>
    <point threshold="-60.0" far="0.10294117647058823" frr="0.0"/>
    <point threshold="-58.0" far="0.09803921568627451" frr="0.0"/>
    <point threshold="-56.0" far="0.08823529411764706" frr="0.0"/>
    <point threshold="-54.0" far="0.06862745098039216" frr="0.0"/>
    <point threshold="-52.0" far="0.05392156862745098" frr="0.0"/>
    <point threshold="-50.0" far="0.04411764705882353" frr="0.0"/>
    <point threshold="-48.0" far="0.029411764705882353" frr="0.0"/>
    <point threshold="-46.0" far="0.0196078431372549" frr="0.0"/>
    <point threshold="-34.0" far="0.0196078431372549" frr="0.16666666666666666"/>
    <point threshold="-32.0" far="0.0196078431372549" frr="0.3333333333333333"/>
    <point threshold="-28.0" far="0.00980392156862745" frr="0.3333333333333333"/>
    <point threshold="-26.0" far="0.0" frr="0.3333333333333333"/>
    <point threshold="-8.0" far="0.0" frr="0.5"/>
    <point threshold="-6.0" far="0.0" frr="0.8333333333333334"/>
    <point threshold="-4.0" far="0.0" frr="1.0"/>
  </sweep>
  <histogram>
    <bin low="-440.0" high="-429.1" genuine="0" impostor="2"/>
    <bin low="-429.1" high="-418.2" genuine="0" impostor="0"/>
    <bin low="-418.2" high="-407.3" genuine="0" impostor="2"/>
    <bin low="-407.3" high="-396.4" genuine="0" impostor="0"/>
    <bin low="-396.4" high="-385.5" genuine="0" impostor="3"/>
    <bin low="-385.5" high="-374.6" genuine="0" impostor="2"/>
    <bin low="-374.6" high="-363.7" genuine="0" impostor="3"/>
    <bin low="-363.7" high="-352.8" genuine="0" impostor="3"/>
    <bin low="-352.8" high="-341.9" genuine="0" impostor="3"/>
    <bin low="-341.9" high="-331.0" genuine="0" impostor="2"/>
    <bin low="-331.0" high="-320.1" genuine="0" impostor="4"/>
    <bin low="-320.1" high="-309.2" genuine="0" impostor="4"/>
    <bin low="-309.2" high="-298.3" genuine="0" impostor="4"/>
    <bin low="-298.3" high="-287.3999999999999" genuine="0" impostor="5"/>
    <bin low="-287.3999999999999" high="-276.5" genuine="0" impostor="1"/>
    <bin low="-276.5" high="-265.6" genuine="0" impostor="6"/>
    <bin low="-265.6" high="-254.69999999999996" genuine="0" impostor="2"/>
    <bin low="-254.69999999999996" high="-243.80000000000004" genuine="0" impostor="10"/>
    <bin low="-243.80000000000004" high="-232.89999999999998" genuine="0" impostor="7"/>
    <bin low="-232.89999999999998" high="-222.0" genuine="0" impostor="3"/>
    <bin low="-222.0" high="-211.1" genuine="0" impostor="2"/>
    <bin low="-211.1" high="-200.19999999999996" genuine="0" impostor="8"/>
    <bin low="-200.19999999999996" high="-189.29999999999998" genuine="0" impostor="10"/>
    <bin low="-189.29999999999998" high="-178.39999999999998" genuine="0" impostor="4"/>
    <bin low="-178.39999999999998" high="-167.5" genuine="0" impostor="10"/>
    <bin low="-167.5" high="-156.6" genuine="0" impostor="4"/>
    <bin low="-156.6" high="-145.69999999999996" genuine="0" impostor="12"/>
    <bin low="-145.69999999999996" high="-134.79999999999998" genuine="0" impostor="4"/>
    <bin low="-134.79999999999998" high="-123.89999999999996" genuine="0" impostor="12"/>
    <bin low="-123.89999999999996" high="-113.0" genuine="0" impostor="4"/>
    <bin low="-113.0" high="-102.09999999999998" genuine="0" impostor="12"/>
    <bin low="-102.09999999999998" high="-91.19999999999999" genuine="0" impostor="8"/>
    <bin low="-91.19999999999999" high="-80.29999999999997" genuine="0" impostor="8"/>
    <bin low="-80.29999999999997" high="-69.39999999999996" genuine="0" impostor="8"/>
    <bin low="-69.39999999999996" high="-58.5" genuine="0" impostor="11"/>
    <bin low="-58.5" high="-47.599999999999994" genuine="0" impostor="15"/>
    <bin low="-47.599999999999994" high="-36.69999999999998" genuine="0" impostor="2"/>
    <bin low="-36.69999999999998" high="-25.799999999999972" genuine="12" impostor="4"/>
    <bin low="-25.799999999999972" high="-14.899999999999961" genuine="0" impostor="0"/>
    <bin low="-14.899999999999961" high="-4.0" genuine="24" impostor="0"/>
  </histogram>
  <tar-table>
    <operating-point rates="per-pair" far-max="0.1" threshold="-40.0" digits="4" far="0.0196078431372549" frr="0.0" fmr="0.0196078431372549" fnmr="0.0" false-accepts="4" impostor-trials="204" false-rejects="0" genuine-trials="36" far-low="0.0" far-high="1.0" frr-low="0.0" frr-high="1.0" effective-trials="0.0" confidence="0.95" origin="measured"/>
    <operating-point rates="per-pair" far-max="0.01" threshold="-17.0" digits="4" far="0.0" frr="0.3333333333333333" fmr="0.0" fnmr="0.3333333333333333" false-accepts="0" impostor-trials="204" false-rejects="12" genuine-trials="36" far-low="0.0" far-high="1.0" frr-low="0.0" frr-high="1.0" effective-trials="0.0" confidence="0.95" origin="measured"/>
  </tar-table>
  <deployment rates="per-pair" far-max="0.2" threshold="-40.0" digits="4" far="0.0196078431372549" frr="0.0" fmr="0.0196078431372549" fnmr="0.0" false-accepts="4" impostor-trials="204" false-rejects="0" genuine-trials="36" far-low="0.0" far-high="1.0" frr-low="0.0" frr-high="1.0" effective-trials="0.0" confidence="0.95" origin="measured"/>
  <measured rates="per-pair" far-max="0.2" threshold="-40.0" digits="4" far="0.0196078431372549" frr="0.0" fmr="0.0196078431372549" fnmr="0.0" false-accepts="4" impostor-trials="204" false-rejects="0" genuine-trials="36" far-low="0.0" far-high="1.0" frr-low="0.0" frr-high="1.0" effective-trials="0.0" confidence="0.95" origin="measured"/>
</result>
