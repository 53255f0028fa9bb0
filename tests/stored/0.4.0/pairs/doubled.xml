<?xml version='1.0' encoding='UTF-8'?>
<result format="4" digest="b0b741a75a0d3df3852d0d5c842ef4306200fd70f80df7b096ecf1a598e7aae9" algorithm="doubled" kind="pairs" status="complete" created="2026-12-31T15:06:14.231+00:00" stand="0.4.0">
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
  <run rates="per-pair" far-max="0.2" as-measured="false" far-from-clause="false" faces="true" protocol="pairs" fingerprint="c80b79fd24f8de54" scores-file="doubled.675b7ed017c5.npy" scores="distance" partial="false" reference-folder="file:///site/test_db" test-folder="file:///site/test_db" template-bytes="5" results-folder="file:///site/pairs" command="stand run --only doubled --out pairs --pairs pairs.csv --images test_db" seal="5afaf26c3fa3ccee">
    <setting name="far_max" value="0.2"/>
  </run>
  <timing operation="build_template" calls="20" median="2.1868e-05" p95="5.5603e-05"/>
  <timing operation="compare" calls="133" median="3.61e-07" p95="1.502e-06"/>
  <timing operation="load" calls="1" median="0.128505934" p95="0.128505934"/>
  <operating-point rates="per-test" far-max="0.2" reason="its scores are single pairs, not searches of a whole base" lack="single-pairs"/>
  <operating-point rates="per-pair" far-max="0.2" threshold="30.0" digits="4" far="0.008333333333333333" frr="0.07692307692307693" fmr="0.008333333333333333" fnmr="0.07692307692307693" false-accepts="1" impostor-trials="120" false-rejects="1" genuine-trials="13" far-low="0.00010343203388607503" far-high="0.05269177553847936" frr-low="0.0006834091716380053" frr-high="0.42214983548972235" effective-trials="76.99114515898931" confidence="0.95" origin="measured"/>
  <operating-point rates="open-set" far-max="0.2" reason="its scores are single pairs, not searches of a whole base" lack="single-pairs"/>
  <accuracy mean="0.9851648351648352" standard-error="0.009898585433605604">
    <fold threshold="30.0" accuracy="1.0"/>
    <fold threshold="30.0" accuracy="1.0"/>
    <fold threshold="30.0" accuracy="0.9285714285714286"/>
    <fold threshold="30.0" accuracy="1.0"/>
    <fold threshold="30.0" accuracy="1.0"/>
    <fold threshold="30.0" accuracy="0.9230769230769231"/>
    <fold threshold="30.0" accuracy="1.0"/>
    <fold threshold="30.0" accuracy="1.0"/>
    <fold threshold="30.0" accuracy="1.0"/>
    <fold threshold="30.0" accuracy="1.0"/>
  </accuracy>
  <sweep rates="per-pair" eer="0.07692307692307693">
    <point threshold="434.000434" far="1.0" frr="0.0"/>
    <point threshold="434.0" far="0.9916666666666667" frr="0.0"/>
    <point threshold="408.0" far="0.9833333333333333" frr="0.0"/>
    <point threshold="382.0" far="0.975" frr="0.0"/>
    <point threshold="380.0" far="0.9583333333333334" frr="0.0"/>
    <point threshold="378.0" far="0.95" frr="0.0"/>
    <point threshold="354.0" far="0.9416666666666667" frr="0.0"/>
    <point threshold="352.0" far="0.9333333333333333" frr="0.0"/>
    <point threshold="348.0" far="0.925" frr="0.0"/>
    <point threshold="328.0" far="0.9166666666666666" frr="0.0"/>
    <point threshold="322.0" far="0.9083333333333333" frr="0.0"/>
    <point threshold="320.0" far="0.8916666666666667" frr="0.0"/>
    <point threshold="318.0" far="0.8833333333333333" frr="0.0"/>
    <point threshold="310.0" far="0.8833333333333333" frr="0.07692307692307693"/>
    <point threshold="302.0" far="0.875" frr="0.07692307692307693"/>
    <point threshold="300.0" far="0.8583333333333333" frr="0.07692307692307693"/>
    <point threshold="298.0" far="0.85" frr="0.07692307692307693"/>
    <point threshold="292.0" far="0.8416666666666667" frr="0.07692307692307693"/>
    <point threshold="284.0" far="0.8333333333333334" frr="0.07692307692307693"/>
    <point threshold="272.0" far="0.825" frr="0.07692307692307693"/>
    <point threshold="268.0" far="0.8083333333333333" frr="0.07692307692307693"/>
    <point threshold="258.0" far="0.8" frr="0.07692307692307693"/>
    <point threshold="256.0" far="0.7833333333333333" frr="0.07692307692307693"/>
    <point threshold="254.0" far="0.775" frr="0.07692307692307693"/>
    <point threshold="242.0" far="0.7583333333333333" frr="0.07692307692307693"/>
    <point threshold="240.0" far="0.725" frr="0.07692307692307693"/>
    <point threshold="238.0" far="0.7083333333333334" frr="0.07692307692307693"/>
    <point threshold="228.0" far="0.7" frr="0.07692307692307693"/>
    <point threshold="224.0" far="0.6916666666666667" frr="0.07692307692307693"/>
    <point threshold="212.0" far="0.675" frr="0.07692307692307693"/>
    <point threshold="208.0" far="0.6666666666666666" frr="0.07692307692307693"/>
    <point threshold="202.0" far="0.6583333333333333" frr="0.07692307692307693"/>
    <point threshold="200.0" far="0.6416666666666667" frr="0.07692307692307693"/>
    <point threshold="198.0" far="0.625" frr="0.07692307692307693"/>
    <point threshold="196.0" far="0.6083333333333333" frr="0.07692307692307693"/>
    <point threshold="194.0" far="0.6" frr="0.07692307692307693"/>
    <point threshold="188.0" far="0.5916666666666667" frr="0.07692307692307693"/>
    <point threshold="182.0" far="0.5833333333333334" frr="0.07692307692307693"/>
    <point threshold="180.0" far="0.5666666666666667" frr="0.07692307692307693"/>
    <point threshold="178.0" far="0.5583333333333333" frr="0.07692307692307693"/>
    <point threshold="172.0" far="0.55" frr="0.07692307692307693"/>
    <point threshold="168.0" far="0.5333333333333333" frr="0.07692307692307693"/>
    <point threshold="162.0" far="0.525" frr="0.07692307692307693"/>
    <point threshold="160.0" far="0.5083333333333333" frr="0.07692307692307693"/>
    <point threshold="158.0" far="0.5" frr="0.07692307692307693"/>
    <point threshold="152.0" far="0.49166666666666664" frr="0.07692307692307693"/>
    <point threshold="144.0" far="0.48333333333333334" frr="0.07692307692307693"/>
    <point threshold="142.0" far="0.4666666666666667" frr="0.07692307692307693"/>
    <point threshold="140.0" far="0.43333333333333335" frr="0.07692307692307693"/>
    <point threshold="138.0" far="0.4166666666666667" frr="0.07692307692307693"/>
    <point threshold="132.0" far="0.4083333333333333" frr="0.07692307692307693"/>
    <point threshold="128.0" far="0.4" frr="0.07692307692307693"/>
    <point threshold="124.0" far="0.38333333333333336" frr="0.07692307692307693"/>
    <point threshold="122.0" far="0.375" frr="0.07692307692307693"/>
    <point threshold="118.0" far="0.36666666666666664" frr="0.07692307692307693"/>
    <point threshold="116.0" far="0.35" frr="0.07692307692307693"/>
    <point threshold="114.0" far="0.3416666666666667" frr="0.07692307692307693"/>
    <point threshold="112.0" far="0.325" frr="0.07692307692307693"/>
    <point threshold="108.0" far="0.30833333333333335" frr="0.07692307692307693"/>
    <point threshold="102.0" far="0.3" frr="0.07692307692307693"/>
    <point threshold="100.0" far="0.2833333333333333" frr="0.07692307692307693"/>
    <point threshold="98.0" far="0.275" frr="0.07692307692307693"/>
    <point threshold="96.0" far="0.26666666666666666" frr="0.07692307692307693"/>
    <point threshold="88.0" far="0.25" frr="0.07692307692307693"/>
    <point threshold="84.0" far="0.24166666666666667" frr="0.07692307692307693"/>
    <point threshold="82.0" far="0.225" frr="0.07692307692307693"/>
    <point threshold="80.0" far="0.19166666666666668" frr="0.07692307692307693"/>
    <point threshold="78.0" far="0.175" frr="0.07692307692307693"/>
    <point threshold="72.0" far="0.16666666666666666" frr="0.07692307692307693"/>
    <point threshold="62.0" far="0.15" frr="0.07692307692307693"/>
    <point threshold="60.0" far="0.11666666666666667" frr="0.07692307692307693"/>
    <point threshold="58.0" far="0.09166666666666666" frr="0.07692307692307693"/>
    <point threshold="56.0" far="0.075" frr="0.07692307692307693"/>
    <point threshold="54.0" far="0.06666666666666667" frr="0.07692307692307693"/>
    <point threshold="52.0" far="0.05" frr="0.07692307692307693"/>
    <point threshold="44.0" far="0.03333333333333333" frr="0.07692307692307693"/>
    <point threshold="42.0" far="0.025" frr="0.07692307692307693"/>
    <point threshold="32.0" far="0.008333333333333333" frr="0.07692307692307693"/>
    <point threshold="28.0" far="0.008333333333333333" frr="0.5384615384615384"/>
    <point threshold="16.0" far="0.0" frr="0.5384615384615384"/>
    <point threshold="2.0" far="0.0" frr="1.0"/>
  </sweep>
  <histogram>
    <bin low="2.0" high="12.799999999999962" genuine="6" impostor="0"/>
    <bin low="12.799999999999962" high="23.59999999999997" genuine="0" impostor="1"/>
    <bin low="23.59999999999997" high="34.399999999999984" genuine="6" impostor="2"/>
    <bin low="34.399999999999984" high="45.19999999999999" genuine="0" impostor="3"/>
    <bin low="45.19999999999999" high="56.0" genuine="0" impostor="3"/>
    <bin low="56.0" high="66.79999999999997" genuine="0" impostor="11"/>
    <bin low="66.79999999999997" high="77.59999999999998" genuine="0" impostor="1"/>
    <bin low="77.59999999999998" high="88.39999999999998" genuine="0" impostor="11"/>
    <bin low="88.39999999999998" high="99.19999999999999" genuine="0" impostor="2"/>
    <bin low="99.19999999999999" high="110.0" genuine="0" impostor="5"/>
    <bin low="110.0" high="120.79999999999997" genuine="0" impostor="6"/>
    <bin low="120.79999999999997" high="131.59999999999997" genuine="0" impostor="4"/>
    <bin low="131.59999999999997" high="142.39999999999998" genuine="0" impostor="9"/>
    <bin low="142.39999999999998" high="153.2" genuine="0" impostor="2"/>
    <bin low="153.2" high="164.0" genuine="0" impostor="4"/>
    <bin low="164.0" high="174.79999999999995" genuine="0" impostor="3"/>
    <bin low="174.79999999999995" high="185.59999999999997" genuine="0" impostor="4"/>
    <bin low="185.59999999999997" high="196.39999999999998" genuine="0" impostor="4"/>
    <bin low="196.39999999999998" high="207.2" genuine="0" impostor="5"/>
    <bin low="207.2" high="218.0" genuine="0" impostor="3"/>
    <bin low="218.0" high="228.79999999999995" genuine="0" impostor="2"/>
    <bin low="228.79999999999995" high="239.60000000000002" genuine="0" impostor="2"/>
    <bin low="239.60000000000002" high="250.39999999999998" genuine="0" impostor="6"/>
    <bin low="250.39999999999998" high="261.2" genuine="0" impostor="4"/>
    <bin low="261.2" high="272.0" genuine="0" impostor="2"/>
    <bin low="272.0" high="282.79999999999995" genuine="0" impostor="1"/>
    <bin low="282.79999999999995" high="293.6" genuine="0" impostor="2"/>
    <bin low="293.6" high="304.4" genuine="0" impostor="4"/>
    <bin low="304.4" high="315.2" genuine="1" impostor="0"/>
    <bin low="315.2" high="326.0" genuine="0" impostor="4"/>
    <bin low="326.0" high="336.8" genuine="0" impostor="1"/>
    <bin low="336.8" high="347.6" genuine="0" impostor="0"/>
    <bin low="347.6" high="358.4" genuine="0" impostor="3"/>
    <bin low="358.4" high="369.2" genuine="0" impostor="0"/>
    <bin low="369.2" high="380.0" genuine="0" impostor="1"/>
    <bin low="380.0" high="390.8" genuine="0" impostor="3"/>
    <bin low="390.8" high="401.6" genuine="0" impostor="0"/>
    <bin low="401.6" high="412.4" genuine="0" impostor="1"/>
    <bin low="412.4" high="423.2" genuine="0" impostor="0"/>
    <bin low="423.2" high="434.0" genuine="0" impostor="1"/>
  </histogram>
  <extremes>
    <pair genuine="false" test="5" reference="5" score="16.0"/>
    <pair genuine="false" test="2" reference="8" score="32.0"/>
    <pair genuine="false" test="4" reference="14" score="32.0"/>
    <pair genuine="false" test="5" reference="4" score="42.0"/>
    <pair genuine="false" test="5" reference="3" score="44.0"/>
    <pair genuine="false" test="0" reference="18" score="44.0"/>
    <pair genuine="true" test="5" reference="19" score="310.0"/>
    <pair genuine="true" test="6" reference="2" score="28.0"/>
    <pair genuine="true" test="0" reference="5" score="28.0"/>
    <pair genuine="true" test="1" reference="8" score="28.0"/>
    <pair genuine="true" test="2" reference="11" score="28.0"/>
    <pair genuine="true" test="3" reference="14" score="28.0"/>
  </extremes>
  <references>
    <reference image="ann/13.png" subject="ann" outcome="ok" digest="d39cf1639fd115e5"/>
    <reference image="ann/14.png" subject="ann" outcome="ok" digest="f07fbb0b4d95b2c8"/>
    <reference image="ann/27.png" subject="ann" outcome="ok" digest="537ba5a91a5065d2"/>
    <reference image="bob/53.png" subject="bob" outcome="ok" digest="72f9a56ac4ee29f9"/>
    <reference image="bob/54.png" subject="bob" outcome="ok" digest="7dbf0b7f613e5325"/>
    <reference image="bob/67.png" subject="bob" outcome="ok" digest="7f2ef1a07cf7b233"/>
    <reference image="cy/103.png" subject="cy" outcome="ok" digest="ff3ee47dd91c11f4"/>
    <reference image="cy/104.png" subject="cy" outcome="ok" digest="0ec9ae6f53bc5a4a"/>
    <reference image="cy/117.png" subject="cy" outcome="ok" digest="81ab267e2f416c08"/>
    <reference image="dee/133.png" subject="dee" outcome="ok" digest="36eecf48f917dccb"/>
    <reference image="dee/134.png" subject="dee" outcome="ok" digest="9b8346c14e672ab1"/>
    <reference image="dee/147.png" subject="dee" outcome="ok" digest="6db7b1992813435c"/>
    <reference image="eve/173.png" subject="eve" outcome="ok" digest="ead629af696a867e"/>
    <reference image="eve/174.png" subject="eve" outcome="ok" digest="cdd379f051c57887"/>
    <reference image="eve/187.png" subject="eve" outcome="ok" digest="a62e18785c02afcd"/>
    <reference image="fay/203.png" subject="fay" outcome="ok" digest="423630a52e8e6802"/>
    <reference image="fay/204.png" subject="fay" outcome="ok" digest="c8052c69ac750da6"/>
    <reference image="fay/217.png" subject="fay" outcome="ok" digest="8ceca68b9596c2e6"/>
    <reference image="guest/75.png" subject="guest" outcome="ok" digest="069ec902b7398e4f"/>
    <reference image="guest/230.png" subject="guest" outcome="ok" digest="b60aec1929b4923a"/>
  </references>
  <tests>
    <test image="bob/53.png" subject="bob" outcome="ok" digest="72f9a56ac4ee29f9"/>
    <test image="cy/103.png" subject="cy" outcome="ok" digest="ff3ee47dd91c11f4"/>
    <test image="dee/133.png" subject="dee" outcome="ok" digest="36eecf48f917dccb"/>
    <test image="eve/173.png" subject="eve" outcome="ok" digest="ead629af696a867e"/>
    <test image="fay/203.png" subject="fay" outcome="ok" digest="423630a52e8e6802"/>
    <test image="guest/75.png" subject="guest" outcome="ok" digest="069ec902b7398e4f"/>
    <test image="ann/13.png" subject="ann" outcome="ok" digest="d39cf1639fd115e5"/>
  </tests>
  <tar-table>
    <operating-point rates="per-pair" far-max="0.1" threshold="30.0" digits="4" far="0.008333333333333333" frr="0.07692307692307693" fmr="0.008333333333333333" fnmr="0.07692307692307693" false-accepts="1" impostor-trials="120" false-rejects="1" genuine-trials="13" far-low="0.00010343203388607503" far-high="0.05269177553847936" frr-low="0.0006834091716380053" frr-high="0.42214983548972235" effective-trials="76.99114515898931" confidence="0.95" origin="measured"/>
    <operating-point rates="per-pair" far-max="0.01" threshold="30.0" digits="4" far="0.008333333333333333" frr="0.07692307692307693" fmr="0.008333333333333333" fnmr="0.07692307692307693" false-accepts="1" impostor-trials="120" false-rejects="1" genuine-trials="13" far-low="0.00010343203388607503" far-high="0.05269177553847936" frr-low="0.0006834091716380053" frr-high="0.42214983548972235" effective-trials="76.99114515898931" confidence="0.95" origin="measured"/>
  </tar-table>
  <deployment rates="per-pair" far-max="0.2" threshold="30.0" digits="4" far="0.008333333333333333" frr="0.07692307692307693" fmr="0.008333333333333333" fnmr="0.07692307692307693" false-accepts="1" impostor-trials="120" false-rejects="1" genuine-trials="13" far-low="0.00010343203388607503" far-high="0.05269177553847936" frr-low="0.0006834091716380053" frr-high="0.42214983548972235" effective-trials="76.99114515898931" confidence="0.95" origin="proved"/>
  <measured rates="per-pair" far-max="0.2" threshold="30.0" digits="4" far="0.008333333333333333" frr="0.07692307692307693" fmr="0.008333333333333333" fnmr="0.07692307692307693" false-accepts="1" impostor-trials="120" false-rejects="1" genuine-trials="13" far-low="0.00010343203388607503" far-high="0.05269177553847936" frr-low="0.0006834091716380053" frr-high="0.42214983548972235" effective-trials="76.99114515898931" confidence="0.95" origin="measured"/>
</result>
