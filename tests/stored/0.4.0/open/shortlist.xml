<?xml version='1.0' encoding='UTF-8'?>
<result format="4" digest="d99ef9500988cc1f2dff2faf1137dd67ae47925d33d0bcc7c90cd60167ee471a" algorithm="shortlist" kind="identification" status="complete" created="2026-12-31T15:06:12.166+00:00" stand="0.4.0">
  <plugin name="shortlist" code="462d9837a35e4f25">
    <library name="stand" value="0.4.0"/>
    <library name="python" value="3.11.7"/>
    <library name="numpy" value="2.4.6"/>
    <library name="cv2" value="5.1.0"/>
    <library name="PIL" value="13.0.0"/>
    <library name="simplejpeg" value="1.9.0"/>
  </plugin>
  <run rates="open-set" far-max="0.2" as-measured="false" far-from-clause="false" faces="true" protocol="identification" fingerprint="df0b57f8e3a8bd2f" scores-file="shortlist.9c102f45a8ff.npy" scores="similarity" seed="0" partial="true" reference-folder="file:///site/reference_db" test-folder="file:///site/test_db" template-bytes="5" results-folder="file:///site/open" command="stand run --only levels --only shortlist --only needy --out open --rates open-set" seal="d2997dd14ee65b4e">
    <setting name="far_max" value="0.2"/>
  </run>
  <timing operation="build_template" calls="32" median="1.3169999999999998e-06" p95="1.0345e-05"/>
  <timing operation="load" calls="1" median="0.003003291" p95="0.003003291"/>
  <timing operation="recognize" calls="20" median="3.8605e-06" p95="1.3831e-05"/>
  <timing operation="set_base" calls="1" median="4.958e-06" p95="4.958e-06"/>
  <operating-point rates="per-test" far-max="0.2" threshold="-20.0" digits="4" far="0.1" frr="0.1111111111111111" success="0.9" false-accepts="2" impostor-trials="20" false-rejects="2" genuine-trials="18" far-low="0.004481746189324398" far-high="1.0" frr-low="0.008102654144643617" frr-high="0.39862536411842" effective-trials="9.50507964925794" confidence="0.95" origin="measured"/>
  <operating-point rates="per-pair" far-max="0.2" reason="its answers leave candidates out, which hides impostor scores" lack="partial"/>
  <operating-point rates="open-set" far-max="0.2" threshold="-20.0" digits="4" far="0.0" frr="0.1111111111111111" success="0.9" false-accepts="0" impostor-trials="2" false-rejects="2" genuine-trials="18" far-low="0.0" far-high="0.95" frr-low="0.008102654144643617" frr-high="0.39862536411842" effective-trials="1.0" confidence="0.95" origin="measured"/>
  <groups>
    <group column="site" value="a" images="10">
      <operating-point rates="open-set" threshold="-20.0" digits="4" far="0.0" frr="0.2222222222222222" success="0.8" false-accepts="0" impostor-trials="1" false-rejects="2" genuine-trials="9" far-low="0.0" far-high="0.95" frr-low="0.016273018516480997" frr-high="0.6658976676796589" effective-trials="1.0" confidence="0.95"/>
    </group>
    <group column="site" value="b" images="10">
      <operating-point rates="open-set" threshold="-20.0" digits="4" far="0.0" frr="0.0" success="1.0" false-accepts="0" impostor-trials="1" false-rejects="0" genuine-trials="9" far-low="0.0" far-high="0.95" frr-low="0.0" frr-high="0.4359250442499903" effective-trials="1.0" confidence="0.95"/>
    </group>
  </groups>
  <sweep rates="per-test" eer="0.1111111111111111">
    <point threshold="-29.000029" far="0.2" frr="0.1111111111111111" success="0.8"/>
    <point threshold="-29.0" far="0.15" frr="0.1111111111111111" success="0.85"/>
    <point threshold="-24.0" far="0.1" frr="0.1111111111111111" success="0.9"/>
    <point threshold="-16.0" far="0.1" frr="0.3333333333333333" success="0.7"/>
    <point threshold="-13.0" far="0.0" frr="0.3333333333333333" success="0.7"/>
    <point threshold="-3.0" far="0.0" frr="0.6666666666666666" success="0.4"/>
    <point threshold="-2.0" far="0.0" frr="1.0" success="0.1"/>
  </sweep>
  <sweep rates="open-set" eer="0.1111111111111111">
    <point threshold="-29.000029" far="1.0" frr="0.1111111111111111" success="0.8"/>
    <point threshold="-29.0" far="0.5" frr="0.1111111111111111" success="0.85"/>
    <point threshold="-24.0" far="0.0" frr="0.1111111111111111" success="0.9"/>
    <point threshold="-16.0" far="0.0" frr="0.3333333333333333" success="0.7"/>
    <point threshold="-3.0" far="0.0" frr="0.6666666666666666" success="0.4"/>
    <point threshold="-2.0" far="0.0" frr="1.0" success="0.1"/>
  </sweep>
  <cmc>
    <point rank="1" rate="0.8888888888888888"/>
    <point rank="2" rate="0.8888888888888888"/>
    <point rank="3" rate="0.8888888888888888"/>
    <point rank="4" rate="0.8888888888888888"/>
    <point rank="5" rate="0.8888888888888888"/>
    <point rank="6" rate="0.8888888888888888"/>
  </cmc>
  <extremes>
    <pair genuine="false" test="8" reference="6" score="-13.0"/>
    <pair genuine="false" test="14" reference="10" score="-13.0"/>
    <pair genuine="false" test="18" reference="3" score="-24.0"/>
    <pair genuine="false" test="19" reference="11" score="-29.0"/>
    <pair genuine="true" test="2" reference="1" score="-16.0"/>
    <pair genuine="true" test="5" reference="3" score="-16.0"/>
    <pair genuine="true" test="11" reference="7" score="-16.0"/>
    <pair genuine="true" test="17" reference="11" score="-16.0"/>
    <pair genuine="true" test="1" reference="1" score="-3.0"/>
    <pair genuine="true" test="4" reference="3" score="-3.0"/>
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
    <test image="cy/117.png" subject="cy" outcome="false-reject" digest="81ab267e2f416c08">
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
    <test image="eve/187.png" subject="eve" outcome="false-reject" digest="a62e18785c02afcd">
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
  <deployment rates="open-set" far-max="0.2" threshold="-20.0" digits="4" far="0.0" frr="0.1111111111111111" success="0.9" false-accepts="0" impostor-trials="2" false-rejects="2" genuine-trials="18" far-low="0.0" far-high="0.95" frr-low="0.008102654144643617" frr-high="0.39862536411842" effective-trials="1.0" confidence="0.95" origin="measured"/>
  <measured rates="open-set" far-max="0.2" threshold="-20.0" digits="4" far="0.0" frr="0.1111111111111111" success="0.9" false-accepts="0" impostor-trials="2" false-rejects="2" genuine-trials="18" far-low="0.0" far-high="0.95" frr-low="0.008102654144643617" frr-high="0.39862536411842" effective-trials="1.0" confidence="0.95" origin="measured"/>
</result>
