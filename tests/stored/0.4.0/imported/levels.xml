<?xml version='1.0' encoding='UTF-8'?>
<result format="4" digest="1003cf62991c68fef006ff8be81239705a17e283e60208aa091394503c52ac28" algorithm="levels" kind="identification" status="complete" created="2026-12-31T15:06:15.050+00:00" stand="0.4.0">
  <run rates="per-test" far-max="0.2" as-measured="false" far-from-clause="false" faces="true" protocol="identification" fingerprint="33b67339764c6c62" scores-file="levels.d59d71e625ee.npy" scores="distance" partial="false" source="5bf6826166144814" results-folder="file:///site/imported" command="stand scores import levels.csv --out imported" seal="8a8b25da7c474fe6">
    <setting name="far_max" value="0.2"/>
  </run>
  <failure role="comparison" kind="failed" count="12" of="240"/>
  <operating-point rates="per-test" far-max="0.2" threshold="19.5" digits="4" far="0.1" frr="0.05555555555555555" success="0.85" false-accepts="2" impostor-trials="20" false-rejects="1" genuine-trials="18" far-low="0.008933929529995166" far-high="0.3479200377352657" frr-low="0.0004457295152135998" frr-high="0.32864675219061246" effective-trials="12.831857526498219" confidence="0.95" origin="measured"/>
  <operating-point rates="per-pair" far-max="0.2" threshold="20.0" digits="4" far="0.0196078431372549" frr="0.05555555555555555" fmr="0.020618556701030927" fnmr="0.0" false-accepts="4" impostor-trials="204" false-rejects="2" genuine-trials="36" far-low="0.0009362485237421891" far-high="0.09126687400857264" frr-low="0.0007565559415292356" frr-high="0.30440490550653465" effective-trials="49.59236468037642" confidence="0.95" origin="measured"/>
  <operating-point rates="open-set" far-max="0.2" threshold="20.0" digits="4" far="0.0" frr="0.16666666666666666" success="0.85" false-accepts="0" impostor-trials="2" false-rejects="3" genuine-trials="18" far-low="0.0" far-high="0.95" frr-low="0.014094885132103108" frr-high="0.5308463517692295" effective-trials="1.0" confidence="0.95" origin="measured"/>
  <groups>
    <group column="site" value="a" images="10">
      <operating-point rates="per-test" threshold="19.5" digits="4" far="0.2" frr="0.0" success="0.8" false-accepts="2" impostor-trials="10" false-rejects="0" genuine-trials="9" far-low="0.017996602023090835" far-high="0.5984182184799673" frr-low="0.0" frr-high="0.4359250442499903" effective-trials="6.415928763249109" confidence="0.95"/>
    </group>
    <group column="site" value="b" images="10">
      <operating-point rates="per-test" threshold="19.5" digits="4" far="0.0" frr="0.1111111111111111" success="0.9" false-accepts="0" impostor-trials="10" false-rejects="1" genuine-trials="9" far-low="0.0" far-high="0.5024992225428458" frr-low="0.0005961114278789648" frr-high="0.5838034938180985" effective-trials="4.2909077722829885" confidence="0.95"/>
    </group>
  </groups>
  <sweep rates="per-test" eer="0.1">
    <point threshold="46.000046" far="0.95" frr="0.05555555555555555" success="0.0"/>
    <point threshold="46.0" far="0.9" frr="0.05555555555555555" success="0.05"/>
    <point threshold="43.0" far="0.85" frr="0.05555555555555555" success="0.1"/>
    <point threshold="42.0" far="0.8" frr="0.05555555555555555" success="0.15"/>
    <point threshold="37.0" far="0.75" frr="0.05555555555555555" success="0.2"/>
    <point threshold="36.0" far="0.7" frr="0.05555555555555555" success="0.25"/>
    <point threshold="33.0" far="0.55" frr="0.05555555555555555" success="0.4"/>
    <point threshold="32.0" far="0.45" frr="0.05555555555555555" success="0.5"/>
    <point threshold="29.0" far="0.4" frr="0.05555555555555555" success="0.55"/>
    <point threshold="27.0" far="0.3" frr="0.05555555555555555" success="0.65"/>
    <point threshold="26.0" far="0.25" frr="0.05555555555555555" success="0.7"/>
    <point threshold="24.0" far="0.2" frr="0.05555555555555555" success="0.75"/>
    <point threshold="23.0" far="0.1" frr="0.05555555555555555" success="0.85"/>
    <point threshold="16.0" far="0.1" frr="0.3888888888888889" success="0.65"/>
    <point threshold="13.0" far="0.0" frr="0.3888888888888889" success="0.65"/>
    <point threshold="3.0" far="0.0" frr="0.6666666666666666" success="0.4"/>
    <point threshold="2.0" far="0.0" frr="1.0" success="0.1"/>
  </sweep>
  <sweep rates="per-pair" eer="0.05555555555555555">
    <point threshold="220.00022" far="0.9509803921568627" frr="0.05555555555555555"/>
    <point threshold="220.0" far="0.946078431372549" frr="0.05555555555555555"/>
    <point threshold="219.0" far="0.9411764705882353" frr="0.05555555555555555"/>
    <point threshold="207.0" far="0.9362745098039216" frr="0.05555555555555555"/>
    <point threshold="206.0" far="0.9313725490196079" frr="0.05555555555555555"/>
    <point threshold="194.0" far="0.9264705882352942" frr="0.05555555555555555"/>
    <point threshold="193.0" far="0.9166666666666666" frr="0.05555555555555555"/>
    <point threshold="192.0" far="0.9117647058823529" frr="0.05555555555555555"/>
    <point threshold="188.0" far="0.9068627450980392" frr="0.05555555555555555"/>
    <point threshold="187.0" far="0.8970588235294118" frr="0.05555555555555555"/>
    <point threshold="186.0" far="0.8921568627450981" frr="0.05555555555555555"/>
    <point threshold="180.0" far="0.8872549019607843" frr="0.05555555555555555"/>
    <point threshold="177.0" far="0.8774509803921569" frr="0.05555555555555555"/>
    <point threshold="176.0" far="0.8725490196078431" frr="0.05555555555555555"/>
    <point threshold="174.0" far="0.8676470588235294" frr="0.05555555555555555"/>
    <point threshold="173.0" far="0.8627450980392157" frr="0.05555555555555555"/>
    <point threshold="166.0" far="0.8529411764705882" frr="0.05555555555555555"/>
    <point threshold="164.0" far="0.8480392156862745" frr="0.05555555555555555"/>
    <point threshold="163.0" far="0.8382352941176471" frr="0.05555555555555555"/>
    <point threshold="158.0" far="0.8284313725490197" frr="0.05555555555555555"/>
    <point threshold="156.0" far="0.8137254901960784" frr="0.05555555555555555"/>
    <point threshold="154.0" far="0.8088235294117647" frr="0.05555555555555555"/>
    <point threshold="153.0" far="0.7990196078431373" frr="0.05555555555555555"/>
    <point threshold="148.0" far="0.7892156862745098" frr="0.05555555555555555"/>
    <point threshold="147.0" far="0.7794117647058824" frr="0.05555555555555555"/>
    <point threshold="146.0" far="0.7745098039215687" frr="0.05555555555555555"/>
    <point threshold="137.0" far="0.7549019607843137" frr="0.05555555555555555"/>
    <point threshold="134.0" far="0.7401960784313726" frr="0.05555555555555555"/>
    <point threshold="133.0" far="0.7352941176470589" frr="0.05555555555555555"/>
    <point threshold="125.0" far="0.7156862745098039" frr="0.05555555555555555"/>
    <point threshold="123.0" far="0.6862745098039216" frr="0.05555555555555555"/>
    <point threshold="122.0" far="0.6764705882352942" frr="0.05555555555555555"/>
    <point threshold="117.0" far="0.6421568627450981" frr="0.05555555555555555"/>
    <point threshold="116.0" far="0.6274509803921569" frr="0.05555555555555555"/>
    <point threshold="106.0" far="0.6176470588235294" frr="0.05555555555555555"/>
    <point threshold="104.0" far="0.6029411764705882" frr="0.05555555555555555"/>
    <point threshold="103.0" far="0.5833333333333334" frr="0.05555555555555555"/>
    <point threshold="102.0" far="0.5784313725490197" frr="0.05555555555555555"/>
    <point threshold="97.0" far="0.553921568627451" frr="0.05555555555555555"/>
    <point threshold="96.0" far="0.5441176470588235" frr="0.05555555555555555"/>
    <point threshold="95.0" far="0.5392156862745098" frr="0.05555555555555555"/>
    <point threshold="87.0" far="0.5049019607843137" frr="0.05555555555555555"/>
    <point threshold="86.0" far="0.49019607843137253" frr="0.05555555555555555"/>
    <point threshold="84.0" far="0.4803921568627451" frr="0.05555555555555555"/>
    <point threshold="83.0" far="0.46568627450980393" frr="0.05555555555555555"/>
    <point threshold="77.0" far="0.44607843137254904" frr="0.05555555555555555"/>
    <point threshold="76.0" far="0.4411764705882353" frr="0.05555555555555555"/>
    <point threshold="74.0" far="0.4264705882352941" frr="0.05555555555555555"/>
    <point threshold="73.0" far="0.4019607843137255" frr="0.05555555555555555"/>
    <point threshold="72.0" far="0.39215686274509803" frr="0.05555555555555555"/>
    <point threshold="68.0" far="0.38235294117647056" frr="0.05555555555555555"/>
    <point threshold="67.0" far="0.3627450980392157" frr="0.05555555555555555"/>
    <point threshold="66.0" far="0.35294117647058826" frr="0.05555555555555555"/>
    <point threshold="65.0" far="0.3480392156862745" frr="0.05555555555555555"/>
    <point threshold="63.0" far="0.3333333333333333" frr="0.05555555555555555"/>
    <point threshold="60.0" far="0.3284313725490196" frr="0.05555555555555555"/>
    <point threshold="57.0" far="0.3137254901960784" frr="0.05555555555555555"/>
    <point threshold="56.0" far="0.29901960784313725" frr="0.05555555555555555"/>
    <point threshold="54.0" far="0.28431372549019607" frr="0.05555555555555555"/>
    <point threshold="53.0" far="0.2696078431372549" frr="0.05555555555555555"/>
    <point threshold="48.0" far="0.25980392156862747" frr="0.05555555555555555"/>
    <point threshold="47.0" far="0.24019607843137256" frr="0.05555555555555555"/>
    <point threshold="46.0" far="0.22549019607843138" frr="0.05555555555555555"/>
    <point threshold="43.0" far="0.19607843137254902" frr="0.05555555555555555"/>
    <point threshold="42.0" far="0.18627450980392157" frr="0.05555555555555555"/>
    <point threshold="37.0" far="0.1568627450980392" frr="0.05555555555555555"/>
    <point threshold="36.0" far="0.14705882352941177" frr="0.05555555555555555"/>
    <point threshold="34.0" far="0.1323529411764706" frr="0.05555555555555555"/>
    <point threshold="33.0" far="0.10784313725490197" frr="0.05555555555555555"/>
    <point threshold="32.0" far="0.09803921568627451" frr="0.05555555555555555"/>
    <point threshold="30.0" far="0.09313725490196079" frr="0.05555555555555555"/>
    <point threshold="28.0" far="0.0784313725490196" frr="0.05555555555555555"/>
    <point threshold="27.0" far="0.06372549019607843" frr="0.05555555555555555"/>
    <point threshold="26.0" far="0.05392156862745098" frr="0.05555555555555555"/>
    <point threshold="25.0" far="0.04411764705882353" frr="0.05555555555555555"/>
    <point threshold="24.0" far="0.029411764705882353" frr="0.05555555555555555"/>
    <point threshold="23.0" far="0.0196078431372549" frr="0.05555555555555555"/>
    <point threshold="17.0" far="0.0196078431372549" frr="0.2222222222222222"/>
    <point threshold="16.0" far="0.0196078431372549" frr="0.3888888888888889"/>
    <point threshold="14.0" far="0.00980392156862745" frr="0.3888888888888889"/>
    <point threshold="13.0" far="0.0" frr="0.3888888888888889"/>
    <point threshold="4.0" far="0.0" frr="0.5277777777777778"/>
    <point threshold="3.0" far="0.0" frr="0.8333333333333334"/>
    <point threshold="2.0" far="0.0" frr="1.0"/>
  </sweep>
  <sweep rates="open-set" eer="0.16666666666666666">
    <point threshold="29.000029" far="1.0" frr="0.16666666666666666" success="0.5"/>
    <point threshold="29.0" far="0.5" frr="0.16666666666666666" success="0.55"/>
    <point threshold="24.0" far="0.0" frr="0.16666666666666666" success="0.75"/>
    <point threshold="16.0" far="0.0" frr="0.3888888888888889" success="0.65"/>
    <point threshold="3.0" far="0.0" frr="0.6666666666666666" success="0.4"/>
    <point threshold="2.0" far="0.0" frr="1.0" success="0.1"/>
  </sweep>
  <cmc>
    <point rank="1" rate="0.8333333333333334"/>
    <point rank="2" rate="0.9444444444444444"/>
    <point rank="3" rate="0.9444444444444444"/>
    <point rank="4" rate="0.9444444444444444"/>
    <point rank="5" rate="0.9444444444444444"/>
    <point rank="6" rate="0.9444444444444444"/>
  </cmc>
  <histogram>
    <bin low="2.0" high="7.449999999999981" genuine="22" impostor="0"/>
    <bin low="7.449999999999981" high="12.899999999999986" genuine="0" impostor="0"/>
    <bin low="12.899999999999986" high="18.34999999999999" genuine="12" impostor="4"/>
    <bin low="18.34999999999999" high="23.799999999999997" genuine="0" impostor="2"/>
    <bin low="23.799999999999997" high="29.25" genuine="0" impostor="13"/>
    <bin low="29.25" high="34.69999999999998" genuine="0" impostor="11"/>
    <bin low="34.69999999999998" high="40.149999999999984" genuine="0" impostor="8"/>
    <bin low="40.149999999999984" high="45.599999999999994" genuine="0" impostor="8"/>
    <bin low="45.599999999999994" high="51.04999999999999" genuine="0" impostor="8"/>
    <bin low="51.04999999999999" high="56.5" genuine="0" impostor="10"/>
    <bin low="56.5" high="61.94999999999998" genuine="0" impostor="4"/>
    <bin low="61.94999999999998" high="67.39999999999999" genuine="0" impostor="10"/>
    <bin low="67.39999999999999" high="72.84999999999998" genuine="0" impostor="4"/>
    <bin low="72.84999999999998" high="78.3" genuine="0" impostor="12"/>
    <bin low="78.3" high="83.75" genuine="0" impostor="4"/>
    <bin low="83.75" high="89.19999999999999" genuine="0" impostor="10"/>
    <bin low="89.19999999999999" high="94.64999999999999" genuine="0" impostor="2"/>
    <bin low="94.64999999999999" high="100.09999999999998" genuine="0" impostor="8"/>
    <bin low="100.09999999999998" high="105.55" genuine="0" impostor="8"/>
    <bin low="105.55" high="111.0" genuine="0" impostor="2"/>
    <bin low="111.0" high="116.44999999999999" genuine="0" impostor="3"/>
    <bin low="116.44999999999999" high="121.90000000000002" genuine="0" impostor="7"/>
    <bin low="121.90000000000002" high="127.34999999999998" genuine="0" impostor="10"/>
    <bin low="127.34999999999998" high="132.8" genuine="0" impostor="2"/>
    <bin low="132.8" high="138.25" genuine="0" impostor="6"/>
    <bin low="138.25" high="143.69999999999996" genuine="0" impostor="1"/>
    <bin low="143.69999999999996" high="149.15" genuine="0" impostor="5"/>
    <bin low="149.15" high="154.6" genuine="0" impostor="4"/>
    <bin low="154.6" high="160.05" genuine="0" impostor="4"/>
    <bin low="160.05" high="165.5" genuine="0" impostor="4"/>
    <bin low="165.5" high="170.95" genuine="0" impostor="2"/>
    <bin low="170.95" high="176.4" genuine="0" impostor="3"/>
    <bin low="176.4" high="181.85" genuine="0" impostor="3"/>
    <bin low="181.85" high="187.3" genuine="0" impostor="3"/>
    <bin low="187.3" high="192.75" genuine="0" impostor="2"/>
    <bin low="192.75" high="198.2" genuine="0" impostor="3"/>
    <bin low="198.2" high="203.65" genuine="0" impostor="0"/>
    <bin low="203.65" high="209.1" genuine="0" impostor="2"/>
    <bin low="209.1" high="214.55" genuine="0" impostor="0"/>
    <bin low="214.55" high="220.0" genuine="0" impostor="2"/>
  </histogram>
  <extremes>
    <pair genuine="false" test="8" reference="6" score="13.0"/>
    <pair genuine="false" test="14" reference="10" score="13.0"/>
    <pair genuine="false" test="2" reference="2" score="23.0"/>
    <pair genuine="false" test="11" reference="8" score="23.0"/>
    <pair genuine="false" test="19" reference="3" score="24.0"/>
    <pair genuine="false" test="13" reference="10" score="26.0"/>
    <pair genuine="true" test="2" reference="1" score="16.0"/>
    <pair genuine="true" test="5" reference="3" score="16.0"/>
    <pair genuine="true" test="8" reference="5" score="16.0"/>
    <pair genuine="true" test="11" reference="7" score="16.0"/>
    <pair genuine="true" test="14" reference="9" score="16.0"/>
    <pair genuine="true" test="17" reference="11" score="16.0"/>
  </extremes>
  <references>
    <reference image="ann/10.png" subject="ann" outcome="ok"/>
    <reference image="ann/11.png" subject="ann" outcome="ok"/>
    <reference image="bob/50.png" subject="bob" outcome="ok"/>
    <reference image="bob/51.png" subject="bob" outcome="ok"/>
    <reference image="cy/100.png" subject="cy" outcome="ok"/>
    <reference image="cy/101.png" subject="cy" outcome="ok"/>
    <reference image="dee/130.png" subject="dee" outcome="ok"/>
    <reference image="dee/131.png" subject="dee" outcome="ok"/>
    <reference image="eve/170.png" subject="eve" outcome="ok"/>
    <reference image="eve/171.png" subject="eve" outcome="ok"/>
    <reference image="fay/200.png" subject="fay" outcome="ok"/>
    <reference image="fay/201.png" subject="fay" outcome="ok"/>
  </references>
  <tests>
    <test image="ann/13.png" subject="ann" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="ann/14.png" subject="ann" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="ann/27.png" subject="ann" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="bob/53.png" subject="bob" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="bob/54.png" subject="bob" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="bob/67.png" subject="bob" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="cy/103.png" subject="cy" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="cy/104.png" subject="cy" outcome="failed">
      <group name="site" value="b"/>
    </test>
    <test image="cy/117.png" subject="cy" outcome="false-accept">
      <group name="site" value="a"/>
    </test>
    <test image="dee/133.png" subject="dee" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="dee/134.png" subject="dee" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="dee/147.png" subject="dee" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="eve/173.png" subject="eve" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="eve/174.png" subject="eve" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="eve/187.png" subject="eve" outcome="false-accept">
      <group name="site" value="a"/>
    </test>
    <test image="fay/203.png" subject="fay" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="fay/204.png" subject="fay" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="fay/217.png" subject="fay" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="guest/230.png" subject="guest" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="guest/75.png" subject="guest" outcome="success">
      <group name="site" value="a"/>
    </test>
  </tests>
  <tar-table>
    <operating-point rates="per-pair" far-max="0.1" threshold="20.0" digits="4" far="0.0196078431372549" frr="0.05555555555555555" fmr="0.020618556701030927" fnmr="0.0" false-accepts="4" impostor-trials="204" false-rejects="2" genuine-trials="36" far-low="0.0009362485237421891" far-high="0.09126687400857264" frr-low="0.0007565559415292356" frr-high="0.30440490550653465" effective-trials="49.59236468037642" confidence="0.95" origin="measured"/>
    <operating-point rates="per-pair" far-max="0.01" threshold="8.5" digits="4" far="0.0" frr="0.3888888888888889" fmr="0.0" fnmr="0.35294117647058826" false-accepts="0" impostor-trials="204" false-rejects="14" genuine-trials="36" far-low="0.0" far-high="0.058618806185154554" frr-low="0.21189313465773707" frr-high="0.5908283859985106" effective-trials="49.59236468037642" confidence="0.95" origin="measured"/>
  </tar-table>
  <deployment rates="per-test" far-max="0.2" threshold="19.5" digits="4" far="0.1" frr="0.05555555555555555" success="0.85" false-accepts="2" impostor-trials="20" false-rejects="1" genuine-trials="18" far-low="0.008933929529995166" far-high="0.3479200377352657" frr-low="0.0004457295152135998" frr-high="0.32864675219061246" effective-trials="12.831857526498219" confidence="0.95" origin="measured"/>
  <measured rates="per-test" far-max="0.2" threshold="19.5" digits="4" far="0.1" frr="0.05555555555555555" success="0.85" false-accepts="2" impostor-trials="20" false-rejects="1" genuine-trials="18" far-low="0.008933929529995166" far-high="0.3479200377352657" frr-low="0.0004457295152135998" frr-high="0.32864675219061246" effective-trials="12.831857526498219" confidence="0.95" origin="measured"/>
</result>
