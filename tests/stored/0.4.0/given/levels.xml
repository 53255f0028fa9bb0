<?xml version='1.0' encoding='UTF-8'?>
<result format="4" digest="997748433eb83703cfad103890b8aa3f0d4fef855da64243fe5d011baa740f55" algorithm="levels" kind="identification" status="complete" created="2026-12-31T15:06:20.600+00:00" stand="0.4.0">
  <plugin name="levels" code="2e6f8af79ede6b8a" version="1">
    <setting name="refused" value="[104]"/>
    <setting name="scale" value="1"/>
    <library name="pydantic" value="2.14.4"/>
    <library name="pydantic_core" value="2.50.5"/>
    <library name="stand" value="0.4.0"/>
    <library name="python" value="3.11.7"/>
    <library name="numpy" value="2.4.6"/>
    <library name="cv2" value="5.1.0"/>
    <library name="PIL" value="13.0.0"/>
    <library name="simplejpeg" value="1.9.0"/>
  </plugin>
  <run rates="per-test" far-max="0.5" threshold="-10.0" as-measured="false" far-from-clause="false" faults="tree.toml" faces="true" protocol="identification" fingerprint="df0b57f8e3a8bd2f" scores-file="levels.2800bfdb0818.npy" scores="distance" seed="0" partial="false" reference-folder="file:///site/reference_db" test-folder="file:///site/test_db" template-bytes="5" results-folder="file:///site/given" command="stand run --only levels --out given --far-max 50% --faults tree.toml --threshold -10" seal="95c3411f056e0223">
    <setting name="far_max" value="0.2"/>
  </run>
  <warning text="levels: even of the clean images only 0% are free of both errors, which is too few for lifted." code="clean-images"/>
  <failure role="test" kind="no-template" count="1" of="20" example="cy/104.png: no face"/>
  <timing operation="build_template" calls="31" median="2.5468e-05" p95="7.1136e-05"/>
  <timing operation="load" calls="1" median="0.252285736" p95="0.252285736"/>
  <timing operation="recognize" calls="19" median="3.255e-06" p95="8.04e-05"/>
  <timing operation="set_base" calls="1" median="1.2198e-05" p95="1.2198e-05"/>
  <operating-point rates="per-test" far-max="0.5" threshold="19.5" digits="4" far="0.1" frr="0.05555555555555555" success="0.85" false-accepts="2" impostor-trials="20" false-rejects="1" genuine-trials="18" far-low="0.008933929529995166" far-high="0.3479200377352657" frr-low="0.0004457295152135998" frr-high="0.32864675219061246" effective-trials="12.831857526498219" confidence="0.95" origin="measured"/>
  <operating-point rates="per-pair" far-max="0.5" threshold="20.0" digits="4" far="0.0196078431372549" frr="0.05555555555555555" fmr="0.020618556701030927" fnmr="0.0" false-accepts="4" impostor-trials="204" false-rejects="2" genuine-trials="36" far-low="0.0009362485237421891" far-high="0.09126687400857264" frr-low="0.0007565559415292356" frr-high="0.30440490550653465" effective-trials="49.59236468037642" confidence="0.95" origin="measured"/>
  <operating-point rates="open-set" far-max="0.5" threshold="20.0" digits="4" far="0.0" frr="0.16666666666666666" success="0.85" false-accepts="0" impostor-trials="2" false-rejects="3" genuine-trials="18" far-low="0.0" far-high="0.95" frr-low="0.014094885132103108" frr-high="0.5308463517692295" effective-trials="1.0" confidence="0.95" origin="measured"/>
  <groups>
    <group column="site" value="a" images="10">
      <operating-point rates="per-test" threshold="-10.0" digits="6" far="0.0" frr="1.0" success="0.1" false-accepts="0" impostor-trials="10" false-rejects="9" genuine-trials="9" far-low="0.0" far-high="0.37307042314013306" frr-low="0.6069622310029174" frr-high="1.0" effective-trials="6.415928763249109" confidence="0.95"/>
    </group>
    <group column="site" value="b" images="10">
      <operating-point rates="per-test" threshold="-10.0" digits="6" far="0.0" frr="1.0" success="0.1" false-accepts="0" impostor-trials="10" false-rejects="9" genuine-trials="9" far-low="0.0" far-high="0.5024992225428458" frr-low="0.6069622310029174" frr-high="1.0" effective-trials="4.2909077722829885" confidence="0.95"/>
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
    <pair genuine="false" test="18" reference="3" score="24.0"/>
    <pair genuine="false" test="13" reference="10" score="26.0"/>
    <pair genuine="true" test="2" reference="1" score="16.0"/>
    <pair genuine="true" test="5" reference="3" score="16.0"/>
    <pair genuine="true" test="8" reference="5" score="16.0"/>
    <pair genuine="true" test="11" reference="7" score="16.0"/>
    <pair genuine="true" test="14" reference="9" score="16.0"/>
    <pair genuine="true" test="17" reference="11" score="16.0"/>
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
    <test image="ann/13.png" subject="ann" outcome="false-reject" digest="d39cf1639fd115e5">
      <group name="site" value="a"/>
    </test>
    <test image="ann/14.png" subject="ann" outcome="false-reject" digest="f07fbb0b4d95b2c8">
      <group name="site" value="b"/>
    </test>
    <test image="ann/27.png" subject="ann" outcome="false-reject" digest="537ba5a91a5065d2">
      <group name="site" value="a"/>
    </test>
    <test image="bob/53.png" subject="bob" outcome="false-reject" digest="72f9a56ac4ee29f9">
      <group name="site" value="b"/>
    </test>
    <test image="bob/54.png" subject="bob" outcome="false-reject" digest="7dbf0b7f613e5325">
      <group name="site" value="a"/>
    </test>
    <test image="bob/67.png" subject="bob" outcome="false-reject" digest="7f2ef1a07cf7b233">
      <group name="site" value="b"/>
    </test>
    <test image="cy/103.png" subject="cy" outcome="false-reject" digest="ff3ee47dd91c11f4">
      <group name="site" value="a"/>
    </test>
    <test image="cy/104.png" subject="cy" outcome="no-template" message="no face" digest="0ec9ae6f53bc5a4a">
      <group name="site" value="b"/>
    </test>
    <test image="cy/117.png" subject="cy" outcome="false-reject" digest="81ab267e2f416c08">
      <group name="site" value="a"/>
    </test>
    <test image="dee/133.png" subject="dee" outcome="false-reject" digest="36eecf48f917dccb">
      <group name="site" value="b"/>
    </test>
    <test image="dee/134.png" subject="dee" outcome="false-reject" digest="9b8346c14e672ab1">
      <group name="site" value="a"/>
    </test>
    <test image="dee/147.png" subject="dee" outcome="false-reject" digest="6db7b1992813435c">
      <group name="site" value="b"/>
    </test>
    <test image="eve/173.png" subject="eve" outcome="false-reject" digest="ead629af696a867e">
      <group name="site" value="a"/>
    </test>
    <test image="eve/174.png" subject="eve" outcome="false-reject" digest="cdd379f051c57887">
      <group name="site" value="b"/>
    </test>
    <test image="eve/187.png" subject="eve" outcome="false-reject" digest="a62e18785c02afcd">
      <group name="site" value="a"/>
    </test>
    <test image="fay/203.png" subject="fay" outcome="false-reject" digest="423630a52e8e6802">
      <group name="site" value="b"/>
    </test>
    <test image="fay/204.png" subject="fay" outcome="false-reject" digest="c8052c69ac750da6">
      <group name="site" value="a"/>
    </test>
    <test image="fay/217.png" subject="fay" outcome="false-reject" digest="8ceca68b9596c2e6">
      <group name="site" value="b"/>
    </test>
    <test image="guest/75.png" subject="guest" outcome="success" digest="069ec902b7398e4f">
      <group name="site" value="a"/>
    </test>
    <test image="guest/230.png" subject="guest" outcome="success" digest="b60aec1929b4923a">
      <group name="site" value="b"/>
    </test>
  </tests>
  <fault-tree source="tree.toml" correct="success" seed="0" epsilon="0.025" delta="0.01" base-images="18" wrong-pass-bound="0.0" covers="The verdicts cover the images that can be made from 18 base images, not new subjects." fingerprint="5600a21ba0bf03e4" verdict="fail" rates="per-test" threshold="-10.0" clean="0.0" scores-file="levels.faults.473c3b903d4a.npz">
    <event id="lifted" name="lifted" occurrence="1.0" max-error="0.3" budget="0.3" requirement="Under &quot;lifted&quot;, at least 70% of the images are free of both errors." perturbation="lift: by 1, 2" method="exhaustive" creatable="36" samples="36" target="26" most-samples="36" wrong-pass-bound="0.0" recognized="0" verdict="fail" measured="1.0" far="0.0" frr="1.0" success="0.1" far-exceeded="false" failures="1" loss="0.0">
      <round method="exhaustive" samples="36" target="26" recognized="0" verdict="fail"/>
      <severity parameter="by" breaking-point="fails already at 1" neutral="1.0">
        <level value="1" images="18" recognized="0" picture="pictures/conditions.ddd86717ba58/0.jpg"/>
        <level value="2" images="18" recognized="0" picture="pictures/conditions.ddd86717ba58/1.jpg"/>
      </severity>
      <sweep rates="per-test" eer="0.1">
        <point threshold="48.000048" far="0.975" frr="0.027777777777777776" success="0.0"/>
        <point threshold="48.0" far="0.95" frr="0.027777777777777776" success="0.025"/>
        <point threshold="47.0" far="0.925" frr="0.027777777777777776" success="0.05"/>
        <point threshold="44.0" far="0.825" frr="0.027777777777777776" success="0.15"/>
        <point threshold="36.0" far="0.8" frr="0.027777777777777776" success="0.175"/>
        <point threshold="35.0" far="0.725" frr="0.027777777777777776" success="0.25"/>
        <point threshold="34.0" far="0.55" frr="0.027777777777777776" success="0.425"/>
        <point threshold="33.0" far="0.525" frr="0.027777777777777776" success="0.45"/>
        <point threshold="32.0" far="0.475" frr="0.027777777777777776" success="0.5"/>
        <point threshold="31.0" far="0.425" frr="0.027777777777777776" success="0.55"/>
        <point threshold="26.0" far="0.4" frr="0.027777777777777776" success="0.575"/>
        <point threshold="25.0" far="0.35" frr="0.027777777777777776" success="0.625"/>
        <point threshold="24.0" far="0.225" frr="0.027777777777777776" success="0.75"/>
        <point threshold="22.0" far="0.15" frr="0.027777777777777776" success="0.825"/>
        <point threshold="21.0" far="0.125" frr="0.027777777777777776" success="0.85"/>
        <point threshold="20.0" far="0.1" frr="0.027777777777777776" success="0.875"/>
        <point threshold="19.0" far="0.1" frr="0.1111111111111111" success="0.85"/>
        <point threshold="18.0" far="0.1" frr="0.25" success="0.775"/>
        <point threshold="17.0" far="0.1" frr="0.3611111111111111" success="0.675"/>
        <point threshold="11.0" far="0.05" frr="0.3611111111111111" success="0.675"/>
        <point threshold="10.0" far="0.0" frr="0.3611111111111111" success="0.675"/>
        <point threshold="6.0" far="0.0" frr="0.3888888888888889" success="0.65"/>
        <point threshold="5.0" far="0.0" frr="0.7777777777777778" success="0.3"/>
        <point threshold="4.0" far="0.0" frr="0.9444444444444444" success="0.15"/>
        <point threshold="3.0" far="0.0" frr="1.0" success="0.1"/>
      </sweep>
    </event>
  </fault-tree>
  <tar-table>
    <operating-point rates="per-pair" far-max="0.1" threshold="20.0" digits="4" far="0.0196078431372549" frr="0.05555555555555555" fmr="0.020618556701030927" fnmr="0.0" false-accepts="4" impostor-trials="204" false-rejects="2" genuine-trials="36" far-low="0.0009362485237421891" far-high="0.09126687400857264" frr-low="0.0007565559415292356" frr-high="0.30440490550653465" effective-trials="49.59236468037642" confidence="0.95" origin="measured"/>
    <operating-point rates="per-pair" far-max="0.01" threshold="8.5" digits="4" far="0.0" frr="0.3888888888888889" fmr="0.0" fnmr="0.35294117647058826" false-accepts="0" impostor-trials="204" false-rejects="14" genuine-trials="36" far-low="0.0" far-high="0.058618806185154554" frr-low="0.21189313465773707" frr-high="0.5908283859985106" effective-trials="49.59236468037642" confidence="0.95" origin="measured"/>
  </tar-table>
  <deployment rates="per-test" far-max="0.5" threshold="-10.0" digits="6" far="0.0" frr="1.0" success="0.1" false-accepts="0" impostor-trials="20" false-rejects="18" genuine-trials="18" far-low="0.0" far-high="0.20821115386748032" frr-low="0.6069622310029174" frr-high="1.0" effective-trials="12.831857526498219" confidence="0.95" origin="given"/>
  <measured rates="per-test" far-max="0.5" threshold="-10.0" digits="6" far="0.0" frr="1.0" success="0.1" false-accepts="0" impostor-trials="20" false-rejects="18" genuine-trials="18" far-low="0.0" far-high="0.20821115386748032" frr-low="0.6069622310029174" frr-high="1.0" effective-trials="12.831857526498219" confidence="0.95" origin="given"/>
</result>
