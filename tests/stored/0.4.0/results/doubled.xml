<?xml version='1.0' encoding='UTF-8'?>
<result format="4" digest="ed99e11e51845f6cea9fa40a09c70589c2b95feb698ea72274c84cabfc66a202" algorithm="doubled" kind="identification" status="complete" created="2026-12-31T15:06:10.200+00:00" stand="0.4.0">
  <plugin name="levels" code="a5bc527bf4985f60" version="1">
    <setting name="refused" value="[]"/>
    <setting name="scale" value="2.0"/>
    <library name="pydantic" value="2.14.4"/>
    <library name="pydantic_core" value="2.50.5"/>
    <library name="stand" value="0.4.0"/>
    <library name="python" value="3.11.7"/>
    <library name="numpy" value="2.4.6"/>
    <library name="cv2" value="5.1.0"/>
    <library name="PIL" value="13.0.0"/>
    <library name="simplejpeg" value="1.9.0"/>
  </plugin>
  <run rates="per-test" far-max="0.2" frr-max="0.5" as-measured="false" far-from-clause="false" faults="tree.toml" faces="true" protocol="identification" fingerprint="df0b57f8e3a8bd2f" scores-file="doubled.e023efb1bfc4.npy" scores="distance" seed="1" partial="false" reference-folder="file:///site/reference_db" test-folder="file:///site/test_db" template-bytes="5" results-folder="file:///site/results" command="stand run --only levels --only doubled --frr-max 50% --faults tree.toml --seed 1" seal="c696a065e9ed6b3d">
    <setting name="far_max" value="0.2"/>
  </run>
  <timing operation="build_template" calls="32" median="1.98495e-05" p95="8.5938e-05"/>
  <timing operation="load" calls="1" median="0.122687191" p95="0.122687191"/>
  <timing operation="recognize" calls="20" median="3.4905e-06" p95="4.8323e-05"/>
  <timing operation="set_base" calls="1" median="1.6505e-05" p95="1.6505e-05"/>
  <operating-point rates="per-test" far-max="0.2" threshold="39.0" digits="4" far="0.1" frr="0.0" success="0.9" false-accepts="2" impostor-trials="20" false-rejects="0" genuine-trials="18" far-low="0.008933929529995166" far-high="0.3479200377352657" frr-low="0.0" frr-high="0.24895076343157788" effective-trials="12.831857526498219" confidence="0.95" origin="measured"/>
  <operating-point rates="per-pair" far-max="0.2" threshold="40.0" digits="4" far="0.0196078431372549" frr="0.0" fmr="0.0196078431372549" fnmr="0.0" false-accepts="4" impostor-trials="204" false-rejects="0" genuine-trials="36" far-low="0.0004755312000156442" far-high="0.10609955907820817" frr-low="0.0" frr-high="0.13336903092006797" effective-trials="39.336554280576706" confidence="0.95" origin="measured"/>
  <operating-point rates="open-set" far-max="0.2" threshold="40.0" digits="4" far="0.0" frr="0.1111111111111111" success="0.9" false-accepts="0" impostor-trials="2" false-rejects="2" genuine-trials="18" far-low="0.0" far-high="0.95" frr-low="0.008102654144643617" frr-high="0.39862536411842" effective-trials="1.0" confidence="0.95" origin="measured"/>
  <groups>
    <group column="site" value="a" images="10">
      <operating-point rates="per-test" threshold="39.0" digits="4" far="0.2" frr="0.0" success="0.8" false-accepts="2" impostor-trials="10" false-rejects="0" genuine-trials="9" far-low="0.017996602023090835" far-high="0.5984182184799673" frr-low="0.0" frr-high="0.4359250442499903" effective-trials="6.415928763249109" confidence="0.95"/>
    </group>
    <group column="site" value="b" images="10">
      <operating-point rates="per-test" threshold="39.0" digits="4" far="0.0" frr="0.0" success="1.0" false-accepts="0" impostor-trials="10" false-rejects="0" genuine-trials="9" far-low="0.0" far-high="0.3786214470887489" frr-low="0.0" frr-high="0.4359250442499903" effective-trials="6.29600486142651" confidence="0.95"/>
    </group>
  </groups>
  <sweep rates="per-test" eer="0.1">
    <point threshold="92.000092" far="1.0" frr="0.0" success="0.0"/>
    <point threshold="92.0" far="0.95" frr="0.0" success="0.05"/>
    <point threshold="86.0" far="0.9" frr="0.0" success="0.1"/>
    <point threshold="84.0" far="0.85" frr="0.0" success="0.15"/>
    <point threshold="74.0" far="0.8" frr="0.0" success="0.2"/>
    <point threshold="72.0" far="0.75" frr="0.0" success="0.25"/>
    <point threshold="66.0" far="0.6" frr="0.0" success="0.4"/>
    <point threshold="64.0" far="0.5" frr="0.0" success="0.5"/>
    <point threshold="58.0" far="0.45" frr="0.0" success="0.55"/>
    <point threshold="54.0" far="0.35" frr="0.0" success="0.65"/>
    <point threshold="52.0" far="0.25" frr="0.0" success="0.75"/>
    <point threshold="48.0" far="0.2" frr="0.0" success="0.8"/>
    <point threshold="46.0" far="0.1" frr="0.0" success="0.9"/>
    <point threshold="32.0" far="0.1" frr="0.3333333333333333" success="0.7"/>
    <point threshold="26.0" far="0.0" frr="0.3333333333333333" success="0.7"/>
    <point threshold="6.0" far="0.0" frr="0.6666666666666666" success="0.4"/>
    <point threshold="4.0" far="0.0" frr="1.0" success="0.1"/>
  </sweep>
  <sweep rates="per-pair" eer="0.0196078431372549">
    <point threshold="440.00044" far="1.0" frr="0.0"/>
    <point threshold="440.0" far="0.9950980392156863" frr="0.0"/>
    <point threshold="438.0" far="0.9901960784313726" frr="0.0"/>
    <point threshold="414.0" far="0.9852941176470589" frr="0.0"/>
    <point threshold="412.0" far="0.9803921568627451" frr="0.0"/>
    <point threshold="388.0" far="0.9754901960784313" frr="0.0"/>
    <point threshold="386.0" far="0.9656862745098039" frr="0.0"/>
    <point threshold="384.0" far="0.9607843137254902" frr="0.0"/>
    <point threshold="376.0" far="0.9558823529411765" frr="0.0"/>
    <point threshold="374.0" far="0.946078431372549" frr="0.0"/>
    <point threshold="372.0" far="0.9411764705882353" frr="0.0"/>
    <point threshold="360.0" far="0.9362745098039216" frr="0.0"/>
    <point threshold="358.0" far="0.9313725490196079" frr="0.0"/>
    <point threshold="354.0" far="0.9264705882352942" frr="0.0"/>
    <point threshold="348.0" far="0.9166666666666666" frr="0.0"/>
    <point threshold="346.0" far="0.9117647058823529" frr="0.0"/>
    <point threshold="334.0" far="0.9068627450980392" frr="0.0"/>
    <point threshold="328.0" far="0.8970588235294118" frr="0.0"/>
    <point threshold="326.0" far="0.8872549019607843" frr="0.0"/>
    <point threshold="314.0" far="0.8676470588235294" frr="0.0"/>
    <point threshold="308.0" far="0.8578431372549019" frr="0.0"/>
    <point threshold="306.0" far="0.8480392156862745" frr="0.0"/>
    <point threshold="304.0" far="0.8431372549019608" frr="0.0"/>
    <point threshold="294.0" far="0.8284313725490197" frr="0.0"/>
    <point threshold="292.0" far="0.8235294117647058" frr="0.0"/>
    <point threshold="286.0" far="0.8137254901960784" frr="0.0"/>
    <point threshold="274.0" far="0.803921568627451" frr="0.0"/>
    <point threshold="272.0" far="0.7941176470588235" frr="0.0"/>
    <point threshold="260.0" far="0.7794117647058824" frr="0.0"/>
    <point threshold="252.0" far="0.7696078431372549" frr="0.0"/>
    <point threshold="248.0" far="0.7549019607843137" frr="0.0"/>
    <point threshold="246.0" far="0.7352941176470589" frr="0.0"/>
    <point threshold="244.0" far="0.7254901960784313" frr="0.0"/>
    <point threshold="236.0" far="0.7156862745098039" frr="0.0"/>
    <point threshold="234.0" far="0.6911764705882353" frr="0.0"/>
    <point threshold="214.0" far="0.6715686274509803" frr="0.0"/>
    <point threshold="208.0" far="0.6519607843137255" frr="0.0"/>
    <point threshold="206.0" far="0.6323529411764706" frr="0.0"/>
    <point threshold="204.0" far="0.6274509803921569" frr="0.0"/>
    <point threshold="200.0" far="0.6225490196078431" frr="0.0"/>
    <point threshold="194.0" far="0.5980392156862745" frr="0.0"/>
    <point threshold="192.0" far="0.5833333333333334" frr="0.0"/>
    <point threshold="190.0" far="0.5784313725490197" frr="0.0"/>
    <point threshold="186.0" far="0.5637254901960784" frr="0.0"/>
    <point threshold="174.0" far="0.5343137254901961" frr="0.0"/>
    <point threshold="172.0" far="0.5196078431372549" frr="0.0"/>
    <point threshold="168.0" far="0.5098039215686274" frr="0.0"/>
    <point threshold="156.0" far="0.4852941176470588" frr="0.0"/>
    <point threshold="154.0" far="0.47549019607843135" frr="0.0"/>
    <point threshold="148.0" far="0.45588235294117646" frr="0.0"/>
    <point threshold="146.0" far="0.43137254901960786" frr="0.0"/>
    <point threshold="144.0" far="0.4215686274509804" frr="0.0"/>
    <point threshold="136.0" far="0.4117647058823529" frr="0.0"/>
    <point threshold="134.0" far="0.3872549019607843" frr="0.0"/>
    <point threshold="132.0" far="0.37254901960784315" frr="0.0"/>
    <point threshold="130.0" far="0.36764705882352944" frr="0.0"/>
    <point threshold="126.0" far="0.35294117647058826" frr="0.0"/>
    <point threshold="118.0" far="0.3431372549019608" frr="0.0"/>
    <point threshold="114.0" far="0.3333333333333333" frr="0.0"/>
    <point threshold="112.0" far="0.31862745098039214" frr="0.0"/>
    <point threshold="108.0" far="0.29901960784313725" frr="0.0"/>
    <point threshold="106.0" far="0.27941176470588236" frr="0.0"/>
    <point threshold="94.0" far="0.25" frr="0.0"/>
    <point threshold="92.0" far="0.23529411764705882" frr="0.0"/>
    <point threshold="88.0" far="0.22549019607843138" frr="0.0"/>
    <point threshold="86.0" far="0.20588235294117646" frr="0.0"/>
    <point threshold="84.0" far="0.19607843137254902" frr="0.0"/>
    <point threshold="76.0" far="0.18627450980392157" frr="0.0"/>
    <point threshold="74.0" far="0.16666666666666666" frr="0.0"/>
    <point threshold="72.0" far="0.1568627450980392" frr="0.0"/>
    <point threshold="68.0" far="0.14215686274509803" frr="0.0"/>
    <point threshold="66.0" far="0.11764705882352941" frr="0.0"/>
    <point threshold="64.0" far="0.10784313725490197" frr="0.0"/>
    <point threshold="60.0" far="0.10294117647058823" frr="0.0"/>
    <point threshold="58.0" far="0.09803921568627451" frr="0.0"/>
    <point threshold="56.0" far="0.08823529411764706" frr="0.0"/>
    <point threshold="54.0" far="0.06862745098039216" frr="0.0"/>
    <point threshold="52.0" far="0.05392156862745098" frr="0.0"/>
    <point threshold="50.0" far="0.04411764705882353" frr="0.0"/>
    <point threshold="48.0" far="0.029411764705882353" frr="0.0"/>
    <point threshold="46.0" far="0.0196078431372549" frr="0.0"/>
    <point threshold="34.0" far="0.0196078431372549" frr="0.16666666666666666"/>
    <point threshold="32.0" far="0.0196078431372549" frr="0.3333333333333333"/>
    <point threshold="28.0" far="0.00980392156862745" frr="0.3333333333333333"/>
    <point threshold="26.0" far="0.0" frr="0.3333333333333333"/>
    <point threshold="8.0" far="0.0" frr="0.5"/>
    <point threshold="6.0" far="0.0" frr="0.8333333333333334"/>
    <point threshold="4.0" far="0.0" frr="1.0"/>
  </sweep>
  <sweep rates="open-set" eer="0.1111111111111111">
    <point threshold="58.000058" far="1.0" frr="0.1111111111111111" success="0.5"/>
    <point threshold="58.0" far="0.5" frr="0.1111111111111111" success="0.55"/>
    <point threshold="48.0" far="0.0" frr="0.1111111111111111" success="0.8"/>
    <point threshold="32.0" far="0.0" frr="0.3333333333333333" success="0.7"/>
    <point threshold="6.0" far="0.0" frr="0.6666666666666666" success="0.4"/>
    <point threshold="4.0" far="0.0" frr="1.0" success="0.1"/>
  </sweep>
  <cmc>
    <point rank="1" rate="0.8888888888888888"/>
    <point rank="2" rate="1.0"/>
    <point rank="3" rate="1.0"/>
    <point rank="4" rate="1.0"/>
    <point rank="5" rate="1.0"/>
    <point rank="6" rate="1.0"/>
  </cmc>
  <histogram>
    <bin low="4.0" high="14.899999999999961" genuine="24" impostor="0"/>
    <bin low="14.899999999999961" high="25.799999999999972" genuine="0" impostor="0"/>
    <bin low="25.799999999999972" high="36.69999999999998" genuine="12" impostor="4"/>
    <bin low="36.69999999999998" high="47.599999999999994" genuine="0" impostor="2"/>
    <bin low="47.599999999999994" high="58.5" genuine="0" impostor="15"/>
    <bin low="58.5" high="69.39999999999996" genuine="0" impostor="11"/>
    <bin low="69.39999999999996" high="80.29999999999997" genuine="0" impostor="8"/>
    <bin low="80.29999999999997" high="91.19999999999999" genuine="0" impostor="8"/>
    <bin low="91.19999999999999" high="102.09999999999998" genuine="0" impostor="8"/>
    <bin low="102.09999999999998" high="113.0" genuine="0" impostor="12"/>
    <bin low="113.0" high="123.89999999999996" genuine="0" impostor="4"/>
    <bin low="123.89999999999996" high="134.79999999999998" genuine="0" impostor="12"/>
    <bin low="134.79999999999998" high="145.69999999999996" genuine="0" impostor="4"/>
    <bin low="145.69999999999996" high="156.6" genuine="0" impostor="12"/>
    <bin low="156.6" high="167.5" genuine="0" impostor="4"/>
    <bin low="167.5" high="178.39999999999998" genuine="0" impostor="10"/>
    <bin low="178.39999999999998" high="189.29999999999998" genuine="0" impostor="4"/>
    <bin low="189.29999999999998" high="200.19999999999996" genuine="0" impostor="10"/>
    <bin low="200.19999999999996" high="211.1" genuine="0" impostor="8"/>
    <bin low="211.1" high="222.0" genuine="0" impostor="2"/>
    <bin low="222.0" high="232.89999999999998" genuine="0" impostor="3"/>
    <bin low="232.89999999999998" high="243.80000000000004" genuine="0" impostor="7"/>
    <bin low="243.80000000000004" high="254.69999999999996" genuine="0" impostor="10"/>
    <bin low="254.69999999999996" high="265.6" genuine="0" impostor="2"/>
    <bin low="265.6" high="276.5" genuine="0" impostor="6"/>
    <bin low="276.5" high="287.3999999999999" genuine="0" impostor="1"/>
    <bin low="287.3999999999999" high="298.3" genuine="0" impostor="5"/>
    <bin low="298.3" high="309.2" genuine="0" impostor="4"/>
    <bin low="309.2" high="320.1" genuine="0" impostor="4"/>
    <bin low="320.1" high="331.0" genuine="0" impostor="4"/>
    <bin low="331.0" high="341.9" genuine="0" impostor="2"/>
    <bin low="341.9" high="352.8" genuine="0" impostor="3"/>
    <bin low="352.8" high="363.7" genuine="0" impostor="3"/>
    <bin low="363.7" high="374.6" genuine="0" impostor="3"/>
    <bin low="374.6" high="385.5" genuine="0" impostor="2"/>
    <bin low="385.5" high="396.4" genuine="0" impostor="3"/>
    <bin low="396.4" high="407.3" genuine="0" impostor="0"/>
    <bin low="407.3" high="418.2" genuine="0" impostor="2"/>
    <bin low="418.2" high="429.1" genuine="0" impostor="0"/>
    <bin low="429.1" high="440.0" genuine="0" impostor="2"/>
  </histogram>
  <extremes>
    <pair genuine="false" test="8" reference="6" score="26.0"/>
    <pair genuine="false" test="14" reference="10" score="26.0"/>
    <pair genuine="false" test="2" reference="2" score="46.0"/>
    <pair genuine="false" test="11" reference="8" score="46.0"/>
    <pair genuine="false" test="18" reference="3" score="48.0"/>
    <pair genuine="false" test="7" reference="6" score="52.0"/>
    <pair genuine="true" test="2" reference="1" score="32.0"/>
    <pair genuine="true" test="5" reference="3" score="32.0"/>
    <pair genuine="true" test="8" reference="5" score="32.0"/>
    <pair genuine="true" test="11" reference="7" score="32.0"/>
    <pair genuine="true" test="14" reference="9" score="32.0"/>
    <pair genuine="true" test="17" reference="11" score="32.0"/>
  </extremes>
  <references>
    <reference image="ann/10.png" subject="ann" outcome="ok" digest="46ca91be533d4277"/>
    <reference image="ann/11.png" subject="ann" outcome="ok" digest="21fdb10d18a294ce"/>
    <reference image="bob/50.png" subject="bob" outcome="ok" digest="6d7eceee33e631d5"/>
    <reference image="bob/51.png" subject="bob" outcome="ok" digest="8bf37f5d6441d1bf"/>
    <reference image="cy/100.png" subject="cy" outcome="ok" digest="ac8e08337f319808"/>
    <reference image="cy/101.png" subject="cy" outcome="ok" digest="1078c0821e87b0e4"/>
    <reference image="dee/130.png" subject="dee" outcome="ok" digest="4a12e524a2e2b4c8"/>
    <reference image="dee/131.png" subject="dee" outcome="ok" digest="a829ba2af23500d0"/>
    <reference image="eve/170.png" subject="eve" outcome="ok" digest="65698b0686e19700"/>
    <reference image="eve/171.png" subject="eve" outcome="ok" digest="a7a0d4ba879c53c3"/>
    <reference image="fay/200.png" subject="fay" outcome="ok" digest="28b794fb00842b62"/>
    <reference image="fay/201.png" subject="fay" outcome="ok" digest="eb8c976821b041b3"/>
  </references>
  <tests>
    <test image="ann/13.png" subject="ann" outcome="success" digest="d39cf1639fd115e5">
      <group name="site" value="a"/>
    </test>
    <test image="ann/14.png" subject="ann" outcome="success" digest="f07fbb0b4d95b2c8">
      <group name="site" value="b"/>
    </test>
    <test image="ann/27.png" subject="ann" outcome="success" digest="537ba5a91a5065d2">
      <group name="site" value="a"/>
    </test>
    <test image="bob/53.png" subject="bob" outcome="success" digest="72f9a56ac4ee29f9">
      <group name="site" value="b"/>
    </test>
    <test image="bob/54.png" subject="bob" outcome="success" digest="7dbf0b7f613e5325">
      <group name="site" value="a"/>
    </test>
    <test image="bob/67.png" subject="bob" outcome="success" digest="7f2ef1a07cf7b233">
      <group name="site" value="b"/>
    </test>
    <test image="cy/103.png" subject="cy" outcome="success" digest="ff3ee47dd91c11f4">
      <group name="site" value="a"/>
    </test>
    <test image="cy/104.png" subject="cy" outcome="success" digest="0ec9ae6f53bc5a4a">
      <group name="site" value="b"/>
    </test>
    <test image="cy/117.png" subject="cy" outcome="false-accept" digest="81ab267e2f416c08">
      <group name="site" value="a"/>
    </test>
    <test image="dee/133.png" subject="dee" outcome="success" digest="36eecf48f917dccb">
      <group name="site" value="b"/>
    </test>
    <test image="dee/134.png" subject="dee" outcome="success" digest="9b8346c14e672ab1">
      <group name="site" value="a"/>
    </test>
    <test image="dee/147.png" subject="dee" outcome="success" digest="6db7b1992813435c">
      <group name="site" value="b"/>
    </test>
    <test image="eve/173.png" subject="eve" outcome="success" digest="ead629af696a867e">
      <group name="site" value="a"/>
    </test>
    <test image="eve/174.png" subject="eve" outcome="success" digest="cdd379f051c57887">
      <group name="site" value="b"/>
    </test>
    <test image="eve/187.png" subject="eve" outcome="false-accept" digest="a62e18785c02afcd">
      <group name="site" value="a"/>
    </test>
    <test image="fay/203.png" subject="fay" outcome="success" digest="423630a52e8e6802">
      <group name="site" value="b"/>
    </test>
    <test image="fay/204.png" subject="fay" outcome="success" digest="c8052c69ac750da6">
      <group name="site" value="a"/>
    </test>
    <test image="fay/217.png" subject="fay" outcome="success" digest="8ceca68b9596c2e6">
      <group name="site" value="b"/>
    </test>
    <test image="guest/75.png" subject="guest" outcome="success" digest="069ec902b7398e4f">
      <group name="site" value="a"/>
    </test>
    <test image="guest/230.png" subject="guest" outcome="success" digest="b60aec1929b4923a">
      <group name="site" value="b"/>
    </test>
  </tests>
  <fault-tree source="tree.toml" correct="success" seed="0" epsilon="0.025" delta="0.01" base-images="18" wrong-pass-bound="0.0" covers="The verdicts cover the images that can be made from 18 base images, not new subjects." fingerprint="5600a21ba0bf03e4" verdict="pass" rates="per-test" threshold="39.0" clean="0.8888888888888888" scores-file="doubled.faults.59b9912c4670.npz">
    <event id="lifted" name="lifted" occurrence="1.0" max-error="0.3" budget="0.3" requirement="Under &quot;lifted&quot;, at least 70% of the images are free of both errors." perturbation="lift: by 1, 2" method="exhaustive" creatable="36" samples="36" target="26" most-samples="36" wrong-pass-bound="0.0" recognized="32" verdict="pass" measured="0.1111111111111111" far="0.1" frr="0.0" success="0.9" far-exceeded="false" failures="0" loss="0.0">
      <round method="exhaustive" samples="36" target="26" recognized="32" verdict="pass"/>
      <severity parameter="by" breaking-point="holds up to 2" neutral="1.0">
        <level value="1" images="18" recognized="16" picture="pictures/conditions.ddd86717ba58/0.jpg"/>
        <level value="2" images="18" recognized="16" picture="pictures/conditions.ddd86717ba58/1.jpg"/>
      </severity>
      <sweep rates="per-test" eer="0.1">
        <point threshold="96.000096" far="1.0" frr="0.0" success="0.0"/>
        <point threshold="96.0" far="0.975" frr="0.0" success="0.025"/>
        <point threshold="94.0" far="0.95" frr="0.0" success="0.05"/>
        <point threshold="88.0" far="0.85" frr="0.0" success="0.15"/>
        <point threshold="72.0" far="0.825" frr="0.0" success="0.175"/>
        <point threshold="70.0" far="0.75" frr="0.0" success="0.25"/>
        <point threshold="68.0" far="0.575" frr="0.0" success="0.425"/>
        <point threshold="66.0" far="0.55" frr="0.0" success="0.45"/>
        <point threshold="64.0" far="0.5" frr="0.0" success="0.5"/>
        <point threshold="62.0" far="0.45" frr="0.0" success="0.55"/>
        <point threshold="52.0" far="0.4" frr="0.0" success="0.6"/>
        <point threshold="50.0" far="0.35" frr="0.0" success="0.65"/>
        <point threshold="48.0" far="0.225" frr="0.0" success="0.775"/>
        <point threshold="44.0" far="0.15" frr="0.0" success="0.85"/>
        <point threshold="42.0" far="0.125" frr="0.0" success="0.875"/>
        <point threshold="40.0" far="0.1" frr="0.0" success="0.9"/>
        <point threshold="38.0" far="0.1" frr="0.08333333333333333" success="0.875"/>
        <point threshold="36.0" far="0.1" frr="0.2222222222222222" success="0.8"/>
        <point threshold="34.0" far="0.1" frr="0.3333333333333333" success="0.7"/>
        <point threshold="22.0" far="0.05" frr="0.3333333333333333" success="0.7"/>
        <point threshold="20.0" far="0.0" frr="0.3333333333333333" success="0.7"/>
        <point threshold="12.0" far="0.0" frr="0.3611111111111111" success="0.675"/>
        <point threshold="10.0" far="0.0" frr="0.75" success="0.325"/>
        <point threshold="8.0" far="0.0" frr="0.9166666666666666" success="0.175"/>
        <point threshold="6.0" far="0.0" frr="1.0" success="0.1"/>
      </sweep>
    </event>
  </fault-tree>
  <tar-table>
    <operating-point rates="per-pair" far-max="0.1" threshold="40.0" digits="4" far="0.0196078431372549" frr="0.0" fmr="0.0196078431372549" fnmr="0.0" false-accepts="4" impostor-trials="204" false-rejects="0" genuine-trials="36" far-low="0.0004755312000156442" far-high="0.10609955907820817" frr-low="0.0" frr-high="0.13336903092006797" effective-trials="39.336554280576706" confidence="0.95" origin="measured"/>
    <operating-point rates="per-pair" far-max="0.01" threshold="17.0" digits="4" far="0.0" frr="0.3333333333333333" fmr="0.0" fnmr="0.3333333333333333" false-accepts="0" impostor-trials="204" false-rejects="12" genuine-trials="36" far-low="0.0" far-high="0.07050236265525522" frr-low="0.167919758693998" frr-high="0.536321188457372" effective-trials="40.975116097649114" confidence="0.95" origin="measured"/>
  </tar-table>
  <deployment rates="per-test" far-max="0.2" threshold="39.0" digits="4" far="0.1" frr="0.0" success="0.9" false-accepts="2" impostor-trials="20" false-rejects="0" genuine-trials="18" far-low="0.008933929529995166" far-high="0.3479200377352657" frr-low="0.0" frr-high="0.24895076343157788" effective-trials="12.831857526498219" confidence="0.95" origin="measured"/>
  <measured rates="per-test" far-max="0.2" threshold="39.0" digits="4" far="0.1" frr="0.0" success="0.9" false-accepts="2" impostor-trials="20" false-rejects="0" genuine-trials="18" far-low="0.008933929529995166" far-high="0.3479200377352657" frr-low="0.0" frr-high="0.24895076343157788" effective-trials="12.831857526498219" confidence="0.95" origin="measured"/>
</result>
