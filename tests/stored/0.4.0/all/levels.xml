<?xml version='1.0' encoding='UTF-8'?>
<result format="4" digest="3b15b76e163ff7abc3b2e491626514e6303a028128a2004a4eedbaaf910298b2" algorithm="levels" kind="all-pairs" status="complete" created="2026-12-31T15:06:18.861+00:00" stand="0.4.0">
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
  <run rates="per-pair" far-max="0.05" as-measured="false" far-from-clause="false" faces="true" protocol="all-pairs" fingerprint="b9a59d280b13e0b7" scores-file="levels.327fdcd5a683.npy" scores="distance" partial="false" reference-folder="file:///site/test_db" test-folder="file:///site/test_db" template-bytes="5" results-folder="file:///site/all" command="stand run --only levels --out all --far-max 5% --images test_db --all-pairs" seal="71262872182e3729">
    <setting name="far_max" value="0.2"/>
  </run>
  <failure role="image" kind="no-template" count="1" of="20" example="cy/104.png: no face"/>
  <timing operation="build_template" calls="38" median="2.6059e-05" p95="6.9533e-05"/>
  <timing operation="load" calls="1" median="0.229721004" p95="0.229721004"/>
  <timing operation="recognize" calls="19" median="3.976e-06" p95="9.1337e-05"/>
  <timing operation="set_base" calls="1" median="1.8488e-05" p95="1.8488e-05"/>
  <operating-point rates="per-test" far-max="0.05" threshold="4.5" digits="4" far="0.0" frr="0.5" success="0.5" false-accepts="0" impostor-trials="20" false-rejects="10" genuine-trials="20" far-low="0.0" far-high="0.3827524362778497" frr-low="0.2533723510389775" frr-high="0.7466276489610225" effective-trials="6.208963318271886" confidence="0.95" origin="measured"/>
  <operating-point rates="per-pair" far-max="0.05" threshold="15.0" digits="4" far="0.011695906432748537" frr="0.15789473684210525" fmr="0.012987012987012988" fnmr="0.058823529411764705" false-accepts="2" impostor-trials="171" false-rejects="3" genuine-trials="19" far-low="0.0007828699703381625" far-high="0.05055156335261789" frr-low="0.011664976874440569" frr-high="0.5238282678209453" effective-trials="95.73001582128612" confidence="0.95" origin="measured"/>
  <operating-point rates="open-set" far-max="0.05" reason="there are no strangers: every test subject has a reference" lack="no-strangers"/>
  <groups>
    <group column="site" value="a" images="10">
      <operating-point rates="per-pair" threshold="15.0" digits="4" far="0.012345679012345678" frr="0.1111111111111111" fmr="0.013157894736842105" fnmr="0.0" false-accepts="1" impostor-trials="81" false-rejects="1" genuine-trials="9" far-low="0.00014473911532564276" far-high="0.07797261514347184" frr-low="0.0008735244887601024" frr-high="0.5615367233193185" effective-trials="51.25845601881506" confidence="0.95"/>
    </group>
    <group column="site" value="b" images="10">
      <operating-point rates="per-pair" threshold="15.0" digits="4" far="0.011111111111111112" frr="0.2" fmr="0.01282051282051282" fnmr="0.1111111111111111" false-accepts="1" impostor-trials="90" false-rejects="2" genuine-trials="10" far-low="1.0242044867769806e-06" far-high="0.12546279304577834" frr-low="0.013336506796679748" frr-high="0.6309124648204241" effective-trials="26.60530187262093" confidence="0.95"/>
    </group>
  </groups>
  <sweep rates="per-test" eer="0.2">
    <point threshold="155.000155" far="0.95" frr="0.05" success="0.0"/>
    <point threshold="155.0" far="0.95" frr="0.15" success="0.0"/>
    <point threshold="40.0" far="0.9" frr="0.15" success="0.05"/>
    <point threshold="39.0" far="0.85" frr="0.15" success="0.1"/>
    <point threshold="28.0" far="0.8" frr="0.15" success="0.15"/>
    <point threshold="27.0" far="0.75" frr="0.15" success="0.2"/>
    <point threshold="26.0" far="0.6" frr="0.15" success="0.35"/>
    <point threshold="22.0" far="0.55" frr="0.15" success="0.4"/>
    <point threshold="21.0" far="0.5" frr="0.15" success="0.45"/>
    <point threshold="17.0" far="0.4" frr="0.15" success="0.55"/>
    <point threshold="16.0" far="0.2" frr="0.15" success="0.75"/>
    <point threshold="14.0" far="0.2" frr="0.25" success="0.65"/>
    <point threshold="13.0" far="0.1" frr="0.5" success="0.5"/>
    <point threshold="8.0" far="0.0" frr="0.5" success="0.5"/>
    <point threshold="1.0" far="0.0" frr="1.0" success="0.0"/>
  </sweep>
  <sweep rates="per-pair" eer="0.15789473684210525">
    <point threshold="217.000217" far="0.9005847953216374" frr="0.10526315789473684"/>
    <point threshold="217.0" far="0.8947368421052632" frr="0.10526315789473684"/>
    <point threshold="216.0" far="0.8888888888888888" frr="0.10526315789473684"/>
    <point threshold="204.0" far="0.8830409356725146" frr="0.10526315789473684"/>
    <point threshold="203.0" far="0.8713450292397661" frr="0.10526315789473684"/>
    <point threshold="191.0" far="0.8654970760233918" frr="0.10526315789473684"/>
    <point threshold="190.0" far="0.847953216374269" frr="0.10526315789473684"/>
    <point threshold="189.0" far="0.8421052631578947" frr="0.10526315789473684"/>
    <point threshold="177.0" far="0.8304093567251462" frr="0.10526315789473684"/>
    <point threshold="176.0" far="0.8187134502923976" frr="0.10526315789473684"/>
    <point threshold="173.0" far="0.8070175438596491" frr="0.10526315789473684"/>
    <point threshold="164.0" far="0.8011695906432749" frr="0.10526315789473684"/>
    <point threshold="163.0" far="0.7894736842105263" frr="0.10526315789473684"/>
    <point threshold="161.0" far="0.783625730994152" frr="0.10526315789473684"/>
    <point threshold="160.0" far="0.7660818713450293" frr="0.10526315789473684"/>
    <point threshold="159.0" far="0.7602339181286549" frr="0.10526315789473684"/>
    <point threshold="155.0" far="0.7602339181286549" frr="0.15789473684210525"/>
    <point threshold="150.0" far="0.7368421052631579" frr="0.15789473684210525"/>
    <point threshold="149.0" far="0.7309941520467836" frr="0.15789473684210525"/>
    <point threshold="147.0" far="0.7251461988304093" frr="0.15789473684210525"/>
    <point threshold="142.0" far="0.7134502923976608" frr="0.15789473684210525"/>
    <point threshold="137.0" far="0.7076023391812866" frr="0.15789473684210525"/>
    <point threshold="134.0" far="0.6900584795321637" frr="0.15789473684210525"/>
    <point threshold="133.0" far="0.6783625730994152" frr="0.15789473684210525"/>
    <point threshold="128.0" far="0.6666666666666666" frr="0.15789473684210525"/>
    <point threshold="121.0" far="0.6491228070175439" frr="0.15789473684210525"/>
    <point threshold="120.0" far="0.6140350877192983" frr="0.15789473684210525"/>
    <point threshold="119.0" far="0.6023391812865497" frr="0.15789473684210525"/>
    <point threshold="113.0" far="0.5906432748538012" frr="0.15789473684210525"/>
    <point threshold="112.0" far="0.5847953216374269" frr="0.15789473684210525"/>
    <point threshold="107.0" far="0.5730994152046783" frr="0.15789473684210525"/>
    <point threshold="106.0" far="0.5614035087719298" frr="0.15789473684210525"/>
    <point threshold="103.0" far="0.5497076023391813" frr="0.15789473684210525"/>
    <point threshold="101.0" far="0.543859649122807" frr="0.15789473684210525"/>
    <point threshold="100.0" far="0.5321637426900585" frr="0.15789473684210525"/>
    <point threshold="96.0" far="0.5087719298245614" frr="0.15789473684210525"/>
    <point threshold="94.0" far="0.5029239766081871" frr="0.15789473684210525"/>
    <point threshold="90.0" far="0.4853801169590643" frr="0.15789473684210525"/>
    <point threshold="89.0" far="0.47953216374269003" frr="0.15789473684210525"/>
    <point threshold="87.0" far="0.47368421052631576" frr="0.15789473684210525"/>
    <point threshold="84.0" far="0.45614035087719296" frr="0.15789473684210525"/>
    <point threshold="81.0" far="0.43859649122807015" frr="0.15789473684210525"/>
    <point threshold="80.0" far="0.42105263157894735" frr="0.15789473684210525"/>
    <point threshold="79.0" far="0.4152046783625731" frr="0.15789473684210525"/>
    <point threshold="72.0" far="0.40350877192982454" frr="0.15789473684210525"/>
    <point threshold="71.0" far="0.391812865497076" frr="0.15789473684210525"/>
    <point threshold="70.0" far="0.36257309941520466" frr="0.15789473684210525"/>
    <point threshold="67.0" far="0.3508771929824561" frr="0.15789473684210525"/>
    <point threshold="66.0" far="0.34502923976608185" frr="0.15789473684210525"/>
    <point threshold="62.0" far="0.32748538011695905" frr="0.15789473684210525"/>
    <point threshold="59.0" far="0.3157894736842105" frr="0.15789473684210525"/>
    <point threshold="58.0" far="0.30994152046783624" frr="0.15789473684210525"/>
    <point threshold="57.0" far="0.29239766081871343" frr="0.15789473684210525"/>
    <point threshold="56.0" far="0.27485380116959063" frr="0.15789473684210525"/>
    <point threshold="53.0" far="0.25146198830409355" frr="0.15789473684210525"/>
    <point threshold="50.0" far="0.23976608187134502" frr="0.15789473684210525"/>
    <point threshold="48.0" far="0.22807017543859648" frr="0.15789473684210525"/>
    <point threshold="44.0" far="0.21637426900584794" frr="0.15789473684210525"/>
    <point threshold="43.0" far="0.2046783625730994" frr="0.15789473684210525"/>
    <point threshold="42.0" far="0.19883040935672514" frr="0.15789473684210525"/>
    <point threshold="41.0" far="0.1871345029239766" frr="0.15789473684210525"/>
    <point threshold="40.0" far="0.15204678362573099" frr="0.15789473684210525"/>
    <point threshold="39.0" far="0.14035087719298245" frr="0.15789473684210525"/>
    <point threshold="36.0" far="0.13450292397660818" frr="0.15789473684210525"/>
    <point threshold="31.0" far="0.12280701754385964" frr="0.15789473684210525"/>
    <point threshold="30.0" far="0.0935672514619883" frr="0.15789473684210525"/>
    <point threshold="29.0" far="0.08771929824561403" frr="0.15789473684210525"/>
    <point threshold="27.0" far="0.06432748538011696" frr="0.15789473684210525"/>
    <point threshold="26.0" far="0.04678362573099415" frr="0.15789473684210525"/>
    <point threshold="22.0" far="0.04093567251461988" frr="0.15789473684210525"/>
    <point threshold="21.0" far="0.03508771929824561" frr="0.15789473684210525"/>
    <point threshold="17.0" far="0.023391812865497075" frr="0.15789473684210525"/>
    <point threshold="16.0" far="0.011695906432748537" frr="0.15789473684210525"/>
    <point threshold="14.0" far="0.011695906432748537" frr="0.47368421052631576"/>
    <point threshold="13.0" far="0.005847953216374269" frr="0.7368421052631579"/>
    <point threshold="8.0" far="0.0" frr="0.7368421052631579"/>
    <point threshold="1.0" far="0.0" frr="1.0"/>
  </sweep>
  <cmc>
    <point rank="1" rate="0.75"/>
    <point rank="2" rate="0.85"/>
    <point rank="3" rate="0.85"/>
    <point rank="4" rate="0.85"/>
    <point rank="5" rate="0.9"/>
    <point rank="6" rate="0.9"/>
    <point rank="7" rate="0.95"/>
  </cmc>
  <histogram>
    <bin low="1.0" high="6.399999999999981" genuine="5" impostor="0"/>
    <bin low="6.399999999999981" high="11.799999999999985" genuine="0" impostor="1"/>
    <bin low="11.799999999999985" high="17.199999999999992" genuine="11" impostor="5"/>
    <bin low="17.199999999999992" high="22.599999999999994" genuine="0" impostor="2"/>
    <bin low="22.599999999999994" high="28.0" genuine="0" impostor="6"/>
    <bin low="28.0" high="33.399999999999984" genuine="0" impostor="9"/>
    <bin low="33.399999999999984" high="38.79999999999999" genuine="0" impostor="1"/>
    <bin low="38.79999999999999" high="44.19999999999999" genuine="0" impostor="15"/>
    <bin low="44.19999999999999" high="49.599999999999994" genuine="0" impostor="2"/>
    <bin low="49.599999999999994" high="55.0" genuine="0" impostor="6"/>
    <bin low="55.0" high="60.399999999999984" genuine="0" impostor="8"/>
    <bin low="60.399999999999984" high="65.79999999999998" genuine="0" impostor="4"/>
    <bin low="65.79999999999998" high="71.19999999999999" genuine="0" impostor="10"/>
    <bin low="71.19999999999999" high="76.6" genuine="0" impostor="2"/>
    <bin low="76.6" high="82.0" genuine="0" impostor="5"/>
    <bin low="82.0" high="87.39999999999998" genuine="0" impostor="6"/>
    <bin low="87.39999999999998" high="92.79999999999998" genuine="0" impostor="3"/>
    <bin low="92.79999999999998" high="98.19999999999999" genuine="0" impostor="5"/>
    <bin low="98.19999999999999" high="103.6" genuine="0" impostor="5"/>
    <bin low="103.6" high="109.0" genuine="0" impostor="5"/>
    <bin low="109.0" high="114.39999999999998" genuine="0" impostor="3"/>
    <bin low="114.39999999999998" high="119.80000000000001" genuine="0" impostor="2"/>
    <bin low="119.80000000000001" high="125.19999999999999" genuine="0" impostor="8"/>
    <bin low="125.19999999999999" high="130.6" genuine="0" impostor="3"/>
    <bin low="130.6" high="136.0" genuine="0" impostor="4"/>
    <bin low="136.0" high="141.39999999999998" genuine="0" impostor="2"/>
    <bin low="141.39999999999998" high="146.8" genuine="0" impostor="2"/>
    <bin low="146.8" high="152.2" genuine="0" impostor="6"/>
    <bin low="152.2" high="157.6" genuine="1" impostor="0"/>
    <bin low="157.6" high="163.0" genuine="0" impostor="5"/>
    <bin low="163.0" high="168.4" genuine="0" impostor="3"/>
    <bin low="168.4" high="173.8" genuine="0" impostor="1"/>
    <bin low="173.8" high="179.2" genuine="0" impostor="5"/>
    <bin low="179.2" high="184.6" genuine="0" impostor="0"/>
    <bin low="184.6" high="190.0" genuine="0" impostor="1"/>
    <bin low="190.0" high="195.4" genuine="0" impostor="4"/>
    <bin low="195.4" high="200.8" genuine="0" impostor="0"/>
    <bin low="200.8" high="206.2" genuine="0" impostor="3"/>
    <bin low="206.2" high="211.6" genuine="0" impostor="0"/>
    <bin low="211.6" high="217.0" genuine="0" impostor="2"/>
  </histogram>
  <extremes>
    <pair genuine="false" test="5" reference="18" score="8.0"/>
    <pair genuine="false" test="18" reference="5" score="8.0"/>
    <pair genuine="false" test="17" reference="19" score="13.0"/>
    <pair genuine="false" test="19" reference="17" score="13.0"/>
    <pair genuine="false" test="8" reference="9" score="16.0"/>
    <pair genuine="false" test="9" reference="8" score="16.0"/>
    <pair genuine="true" test="18" reference="19" score="155.0"/>
    <pair genuine="true" test="19" reference="18" score="155.0"/>
    <pair genuine="true" test="6" reference="8" score="14.0"/>
    <pair genuine="true" test="8" reference="6" score="14.0"/>
    <pair genuine="true" test="2" reference="1" score="13.0"/>
    <pair genuine="true" test="5" reference="4" score="13.0"/>
  </extremes>
  <references>
    <reference image="ann/13.png" subject="ann" outcome="ok" digest="d39cf1639fd115e5">
      <group name="site" value="a"/>
    </reference>
    <reference image="ann/14.png" subject="ann" outcome="ok" digest="f07fbb0b4d95b2c8">
      <group name="site" value="b"/>
    </reference>
    <reference image="ann/27.png" subject="ann" outcome="ok" digest="537ba5a91a5065d2">
      <group name="site" value="a"/>
    </reference>
    <reference image="bob/53.png" subject="bob" outcome="ok" digest="72f9a56ac4ee29f9">
      <group name="site" value="b"/>
    </reference>
    <reference image="bob/54.png" subject="bob" outcome="ok" digest="7dbf0b7f613e5325">
      <group name="site" value="a"/>
    </reference>
    <reference image="bob/67.png" subject="bob" outcome="ok" digest="7f2ef1a07cf7b233">
      <group name="site" value="b"/>
    </reference>
    <reference image="cy/103.png" subject="cy" outcome="ok" digest="ff3ee47dd91c11f4">
      <group name="site" value="a"/>
    </reference>
    <reference image="cy/104.png" subject="cy" outcome="no-template" message="no face" digest="0ec9ae6f53bc5a4a">
      <group name="site" value="b"/>
    </reference>
    <reference image="cy/117.png" subject="cy" outcome="ok" digest="81ab267e2f416c08">
      <group name="site" value="a"/>
    </reference>
    <reference image="dee/133.png" subject="dee" outcome="ok" digest="36eecf48f917dccb">
      <group name="site" value="b"/>
    </reference>
    <reference image="dee/134.png" subject="dee" outcome="ok" digest="9b8346c14e672ab1">
      <group name="site" value="a"/>
    </reference>
    <reference image="dee/147.png" subject="dee" outcome="ok" digest="6db7b1992813435c">
      <group name="site" value="b"/>
    </reference>
    <reference image="eve/173.png" subject="eve" outcome="ok" digest="ead629af696a867e">
      <group name="site" value="a"/>
    </reference>
    <reference image="eve/174.png" subject="eve" outcome="ok" digest="cdd379f051c57887">
      <group name="site" value="b"/>
    </reference>
    <reference image="eve/187.png" subject="eve" outcome="ok" digest="a62e18785c02afcd">
      <group name="site" value="a"/>
    </reference>
    <reference image="fay/203.png" subject="fay" outcome="ok" digest="423630a52e8e6802">
      <group name="site" value="b"/>
    </reference>
    <reference image="fay/204.png" subject="fay" outcome="ok" digest="c8052c69ac750da6">
      <group name="site" value="a"/>
    </reference>
    <reference image="fay/217.png" subject="fay" outcome="ok" digest="8ceca68b9596c2e6">
      <group name="site" value="b"/>
    </reference>
    <reference image="guest/75.png" subject="guest" outcome="ok" digest="069ec902b7398e4f">
      <group name="site" value="a"/>
    </reference>
    <reference image="guest/230.png" subject="guest" outcome="ok" digest="b60aec1929b4923a">
      <group name="site" value="b"/>
    </reference>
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
    <test image="bob/67.png" subject="bob" outcome="false-accept" digest="7f2ef1a07cf7b233">
      <group name="site" value="b"/>
    </test>
    <test image="cy/103.png" subject="cy" outcome="success" digest="ff3ee47dd91c11f4">
      <group name="site" value="a"/>
    </test>
    <test image="cy/104.png" subject="cy" outcome="no-template" message="no face" digest="0ec9ae6f53bc5a4a">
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
    <test image="eve/187.png" subject="eve" outcome="success" digest="a62e18785c02afcd">
      <group name="site" value="a"/>
    </test>
    <test image="fay/203.png" subject="fay" outcome="success" digest="423630a52e8e6802">
      <group name="site" value="b"/>
    </test>
    <test image="fay/204.png" subject="fay" outcome="success" digest="c8052c69ac750da6">
      <group name="site" value="a"/>
    </test>
    <test image="fay/217.png" subject="fay" outcome="false-accept" digest="8ceca68b9596c2e6">
      <group name="site" value="b"/>
    </test>
    <test image="guest/75.png" subject="guest" outcome="false-accept" digest="069ec902b7398e4f">
      <group name="site" value="a"/>
    </test>
    <test image="guest/230.png" subject="guest" outcome="both-errors" digest="b60aec1929b4923a">
      <group name="site" value="b"/>
    </test>
  </tests>
  <tar-table>
    <operating-point rates="per-pair" far-max="0.1" threshold="15.0" digits="4" far="0.011695906432748537" frr="0.15789473684210525" fmr="0.012987012987012988" fnmr="0.058823529411764705" false-accepts="2" impostor-trials="171" false-rejects="3" genuine-trials="19" far-low="0.0007828699703381625" far-high="0.05055156335261789" frr-low="0.011664976874440569" frr-high="0.5238282678209453" effective-trials="95.73001582128612" confidence="0.95" origin="measured"/>
    <operating-point rates="per-pair" far-max="0.01" threshold="4.5" digits="4" far="0.0" frr="0.7368421052631579" fmr="0.0" fnmr="0.7058823529411765" false-accepts="0" impostor-trials="171" false-rejects="14" genuine-trials="19" far-low="0.0" far-high="0.02693590490250755" frr-low="0.4618045818877532" frr-high="0.9195646361890797" effective-trials="109.71238185155977" confidence="0.95" origin="measured"/>
  </tar-table>
  <deployment rates="per-pair" far-max="0.05" threshold="15.0" digits="4" far="0.011695906432748537" frr="0.15789473684210525" fmr="0.012987012987012988" fnmr="0.058823529411764705" false-accepts="2" impostor-trials="171" false-rejects="3" genuine-trials="19" far-low="0.0007828699703381625" far-high="0.05055156335261789" frr-low="0.011664976874440569" frr-high="0.5238282678209453" effective-trials="95.73001582128612" confidence="0.95" origin="measured"/>
  <measured rates="per-pair" far-max="0.05" threshold="15.0" digits="4" far="0.011695906432748537" frr="0.15789473684210525" fmr="0.012987012987012988" fnmr="0.058823529411764705" false-accepts="2" impostor-trials="171" false-rejects="3" genuine-trials="19" far-low="0.0007828699703381625" far-high="0.05055156335261789" frr-low="0.011664976874440569" frr-high="0.5238282678209453" effective-trials="95.73001582128612" confidence="0.95" origin="measured"/>
</result>
