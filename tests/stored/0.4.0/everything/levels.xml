<?xml version='1.0' encoding='UTF-8'?>
<result format="4" digest="19183e7375538c035fa2eefef9cbdba848506d7ccad1c98007eb3555fbd2fd84" algorithm="levels" kind="identification" status="complete" created="2026-12-31T15:06:26.044+00:00" stand="0.4.0">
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
  <run rates="per-pair" far-max="0.2" as-measured="false" far-from-clause="false" faults="limited.toml" faces="true" protocol="identification" fingerprint="df0b57f8e3a8bd2f" scores-file="levels.2800bfdb0818.npy" scores="distance" seed="0" partial="false" reference-folder="file:///site/reference_db" test-folder="file:///site/test_db" template-bytes="5" results-folder="file:///site/everything" choices="2" command="stand run --only levels --out everything --far-max 20% --rates per-pair --faults limited.toml --references-per-person 1,2 --attacks attacks" seal="95c3411f056e0223">
    <policy references="1" fuse="best"/>
    <policy references="2" fuse="best"/>
    <setting name="far_max" value="0.2"/>
    <chosen references="1" fuse="best"/>
  </run>
  <failure role="test" kind="no-template" count="1" of="20" example="cy/104.png: no face"/>
  <timing operation="build_template" calls="35" median="1.6685e-05" p95="6.8402e-05"/>
  <timing operation="load" calls="1" median="0.147782543" p95="0.147782543"/>
  <timing operation="recognize" calls="23" median="2.293e-06" p95="5.3069e-05"/>
  <timing operation="set_base" calls="1" median="1.0216e-05" p95="1.0216e-05"/>
  <operating-point rates="per-test" far-max="0.2" threshold="20.0" digits="4" far="0.1" frr="0.05555555555555555" success="0.85" false-accepts="2" impostor-trials="20" false-rejects="1" genuine-trials="18" far-low="0.0039007670452989585" far-high="0.4150976764534929" frr-low="6.46166397806347e-05" frr-high="0.4080380739375867" effective-trials="9.037490639670338" confidence="0.95" origin="measured"/>
  <operating-point rates="per-pair" far-max="0.2" threshold="20.0" digits="4" far="0.0196078431372549" frr="0.05555555555555555" fmr="0.020618556701030927" fnmr="0.0" false-accepts="2" impostor-trials="102" false-rejects="1" genuine-trials="18" far-low="0.0007694026952417277" far-high="0.09563117505917469" frr-low="6.46166397806347e-05" frr-high="0.4080380739375867" effective-trials="46.091202262318724" confidence="0.95" origin="measured"/>
  <operating-point rates="open-set" far-max="0.2" threshold="21.0" digits="4" far="0.0" frr="0.16666666666666666" success="0.85" false-accepts="0" impostor-trials="2" false-rejects="3" genuine-trials="18" far-low="0.0" far-high="0.95" frr-low="0.005935299200226951" frr-high="0.6142791723804499" effective-trials="1.0" confidence="0.95" origin="measured"/>
  <groups>
    <group column="site" value="a" images="10">
      <operating-point rates="per-pair" threshold="20.0" digits="4" far="0.0392156862745098" frr="0.0" fmr="0.0392156862745098" fnmr="0.0" false-accepts="2" impostor-trials="51" false-rejects="0" genuine-trials="9" far-low="0.0015365951085651863" far-high="0.18382877445740253" frr-low="0.0" frr-high="0.5564564897216537" effective-trials="23.045601131159362" confidence="0.95"/>
    </group>
    <group column="site" value="b" images="10">
      <operating-point rates="per-pair" threshold="20.0" digits="4" far="0.0" frr="0.1111111111111111" fmr="0.0" fnmr="0.0" false-accepts="0" impostor-trials="51" false-rejects="1" genuine-trials="9" far-low="0.0" far-high="0.12189710577429569" frr-low="7.100850979746554e-05" frr-high="0.686609704489514" effective-trials="23.045601131159362" confidence="0.95"/>
    </group>
  </groups>
  <sweep rates="per-test" eer="0.1">
    <point threshold="47.000047" far="0.95" frr="0.05555555555555555" success="0.0"/>
    <point threshold="47.0" far="0.9" frr="0.05555555555555555" success="0.05"/>
    <point threshold="44.0" far="0.85" frr="0.05555555555555555" success="0.1"/>
    <point threshold="43.0" far="0.8" frr="0.05555555555555555" success="0.15"/>
    <point threshold="37.0" far="0.75" frr="0.05555555555555555" success="0.2"/>
    <point threshold="36.0" far="0.7" frr="0.05555555555555555" success="0.25"/>
    <point threshold="34.0" far="0.6" frr="0.05555555555555555" success="0.35"/>
    <point threshold="33.0" far="0.45" frr="0.05555555555555555" success="0.5"/>
    <point threshold="30.0" far="0.4" frr="0.05555555555555555" success="0.55"/>
    <point threshold="27.0" far="0.3" frr="0.05555555555555555" success="0.65"/>
    <point threshold="26.0" far="0.25" frr="0.05555555555555555" success="0.7"/>
    <point threshold="25.0" far="0.2" frr="0.05555555555555555" success="0.75"/>
    <point threshold="23.0" far="0.1" frr="0.05555555555555555" success="0.85"/>
    <point threshold="17.0" far="0.1" frr="0.3888888888888889" success="0.65"/>
    <point threshold="13.0" far="0.0" frr="0.3888888888888889" success="0.65"/>
    <point threshold="4.0" far="0.0" frr="0.6666666666666666" success="0.4"/>
    <point threshold="3.0" far="0.0" frr="1.0" success="0.1"/>
  </sweep>
  <sweep rates="per-pair" eer="0.05555555555555555">
    <point threshold="220.00022" far="0.9509803921568627" frr="0.05555555555555555"/>
    <point threshold="220.0" far="0.9411764705882353" frr="0.05555555555555555"/>
    <point threshold="207.0" far="0.9313725490196079" frr="0.05555555555555555"/>
    <point threshold="194.0" far="0.9215686274509803" frr="0.05555555555555555"/>
    <point threshold="193.0" far="0.9117647058823529" frr="0.05555555555555555"/>
    <point threshold="187.0" far="0.9019607843137255" frr="0.05555555555555555"/>
    <point threshold="186.0" far="0.8921568627450981" frr="0.05555555555555555"/>
    <point threshold="180.0" far="0.8823529411764706" frr="0.05555555555555555"/>
    <point threshold="177.0" far="0.8725490196078431" frr="0.05555555555555555"/>
    <point threshold="173.0" far="0.8627450980392157" frr="0.05555555555555555"/>
    <point threshold="167.0" far="0.8529411764705882" frr="0.05555555555555555"/>
    <point threshold="164.0" far="0.8431372549019608" frr="0.05555555555555555"/>
    <point threshold="163.0" far="0.8333333333333334" frr="0.05555555555555555"/>
    <point threshold="157.0" far="0.8235294117647058" frr="0.05555555555555555"/>
    <point threshold="156.0" far="0.8137254901960784" frr="0.05555555555555555"/>
    <point threshold="154.0" far="0.803921568627451" frr="0.05555555555555555"/>
    <point threshold="153.0" far="0.7941176470588235" frr="0.05555555555555555"/>
    <point threshold="147.0" far="0.7843137254901961" frr="0.05555555555555555"/>
    <point threshold="146.0" far="0.7745098039215687" frr="0.05555555555555555"/>
    <point threshold="143.0" far="0.7647058823529411" frr="0.05555555555555555"/>
    <point threshold="137.0" far="0.7450980392156863" frr="0.05555555555555555"/>
    <point threshold="133.0" far="0.7352941176470589" frr="0.05555555555555555"/>
    <point threshold="130.0" far="0.7254901960784313" frr="0.05555555555555555"/>
    <point threshold="125.0" far="0.7156862745098039" frr="0.05555555555555555"/>
    <point threshold="124.0" far="0.696078431372549" frr="0.05555555555555555"/>
    <point threshold="123.0" far="0.6764705882352942" frr="0.05555555555555555"/>
    <point threshold="117.0" far="0.6470588235294118" frr="0.05555555555555555"/>
    <point threshold="116.0" far="0.6274509803921569" frr="0.05555555555555555"/>
    <point threshold="107.0" far="0.6176470588235294" frr="0.05555555555555555"/>
    <point threshold="104.0" far="0.6078431372549019" frr="0.05555555555555555"/>
    <point threshold="103.0" far="0.5784313725490197" frr="0.05555555555555555"/>
    <point threshold="100.0" far="0.5686274509803921" frr="0.05555555555555555"/>
    <point threshold="97.0" far="0.5490196078431373" frr="0.05555555555555555"/>
    <point threshold="95.0" far="0.5392156862745098" frr="0.05555555555555555"/>
    <point threshold="93.0" far="0.5294117647058824" frr="0.05555555555555555"/>
    <point threshold="87.0" far="0.5" frr="0.05555555555555555"/>
    <point threshold="86.0" far="0.49019607843137253" frr="0.05555555555555555"/>
    <point threshold="84.0" far="0.4803921568627451" frr="0.05555555555555555"/>
    <point threshold="83.0" far="0.46078431372549017" frr="0.05555555555555555"/>
    <point threshold="77.0" far="0.45098039215686275" frr="0.05555555555555555"/>
    <point threshold="76.0" far="0.4411764705882353" frr="0.05555555555555555"/>
    <point threshold="74.0" far="0.4215686274509804" frr="0.05555555555555555"/>
    <point threshold="73.0" far="0.39215686274509803" frr="0.05555555555555555"/>
    <point threshold="67.0" far="0.3627450980392157" frr="0.05555555555555555"/>
    <point threshold="66.0" far="0.35294117647058826" frr="0.05555555555555555"/>
    <point threshold="65.0" far="0.3431372549019608" frr="0.05555555555555555"/>
    <point threshold="63.0" far="0.3333333333333333" frr="0.05555555555555555"/>
    <point threshold="60.0" far="0.3235294117647059" frr="0.05555555555555555"/>
    <point threshold="57.0" far="0.30392156862745096" frr="0.05555555555555555"/>
    <point threshold="55.0" far="0.29411764705882354" frr="0.05555555555555555"/>
    <point threshold="53.0" far="0.2647058823529412" frr="0.05555555555555555"/>
    <point threshold="47.0" far="0.23529411764705882" frr="0.05555555555555555"/>
    <point threshold="46.0" far="0.22549019607843138" frr="0.05555555555555555"/>
    <point threshold="44.0" far="0.20588235294117646" frr="0.05555555555555555"/>
    <point threshold="43.0" far="0.18627450980392157" frr="0.05555555555555555"/>
    <point threshold="37.0" far="0.16666666666666666" frr="0.05555555555555555"/>
    <point threshold="36.0" far="0.14705882352941177" frr="0.05555555555555555"/>
    <point threshold="34.0" far="0.12745098039215685" frr="0.05555555555555555"/>
    <point threshold="33.0" far="0.09803921568627451" frr="0.05555555555555555"/>
    <point threshold="30.0" far="0.08823529411764706" frr="0.05555555555555555"/>
    <point threshold="27.0" far="0.06862745098039216" frr="0.05555555555555555"/>
    <point threshold="26.0" far="0.058823529411764705" frr="0.05555555555555555"/>
    <point threshold="25.0" far="0.0392156862745098" frr="0.05555555555555555"/>
    <point threshold="23.0" far="0.0196078431372549" frr="0.05555555555555555"/>
    <point threshold="17.0" far="0.0196078431372549" frr="0.3888888888888889"/>
    <point threshold="13.0" far="0.0" frr="0.3888888888888889"/>
    <point threshold="4.0" far="0.0" frr="0.6666666666666666"/>
    <point threshold="3.0" far="0.0" frr="1.0"/>
  </sweep>
  <sweep rates="open-set" eer="0.16666666666666666">
    <point threshold="30.00003" far="1.0" frr="0.16666666666666666" success="0.5"/>
    <point threshold="30.0" far="0.5" frr="0.16666666666666666" success="0.55"/>
    <point threshold="25.0" far="0.0" frr="0.16666666666666666" success="0.75"/>
    <point threshold="17.0" far="0.0" frr="0.3888888888888889" success="0.65"/>
    <point threshold="4.0" far="0.0" frr="0.6666666666666666" success="0.4"/>
    <point threshold="3.0" far="0.0" frr="1.0" success="0.1"/>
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
    <bin low="3.0" high="8.424999999999981" genuine="11" impostor="0"/>
    <bin low="8.424999999999981" high="13.849999999999985" genuine="0" impostor="2"/>
    <bin low="13.849999999999985" high="19.27499999999999" genuine="6" impostor="0"/>
    <bin low="19.27499999999999" high="24.699999999999996" genuine="0" impostor="2"/>
    <bin low="24.699999999999996" high="30.125" genuine="0" impostor="6"/>
    <bin low="30.125" high="35.549999999999976" genuine="0" impostor="5"/>
    <bin low="35.549999999999976" high="40.97499999999999" genuine="0" impostor="4"/>
    <bin low="40.97499999999999" high="46.39999999999999" genuine="0" impostor="5"/>
    <bin low="46.39999999999999" high="51.824999999999996" genuine="0" impostor="3"/>
    <bin low="51.824999999999996" high="57.25" genuine="0" impostor="6"/>
    <bin low="57.25" high="62.674999999999976" genuine="0" impostor="1"/>
    <bin low="62.674999999999976" high="68.09999999999998" genuine="0" impostor="6"/>
    <bin low="68.09999999999998" high="73.52499999999999" genuine="0" impostor="3"/>
    <bin low="73.52499999999999" high="78.95" genuine="0" impostor="4"/>
    <bin low="78.95" high="84.375" genuine="0" impostor="3"/>
    <bin low="84.375" high="89.79999999999998" genuine="0" impostor="4"/>
    <bin low="89.79999999999998" high="95.22499999999998" genuine="0" impostor="2"/>
    <bin low="95.22499999999998" high="100.64999999999999" genuine="0" impostor="3"/>
    <bin low="100.64999999999999" high="106.075" genuine="0" impostor="4"/>
    <bin low="106.075" high="111.5" genuine="0" impostor="1"/>
    <bin low="111.5" high="116.92499999999998" genuine="0" impostor="2"/>
    <bin low="116.92499999999998" high="122.35000000000001" genuine="0" impostor="3"/>
    <bin low="122.35000000000001" high="127.77499999999999" genuine="0" impostor="5"/>
    <bin low="127.77499999999999" high="133.2" genuine="0" impostor="2"/>
    <bin low="133.2" high="138.625" genuine="0" impostor="2"/>
    <bin low="138.625" high="144.04999999999998" genuine="0" impostor="1"/>
    <bin low="144.04999999999998" high="149.475" genuine="0" impostor="2"/>
    <bin low="149.475" high="154.9" genuine="0" impostor="2"/>
    <bin low="154.9" high="160.325" genuine="0" impostor="2"/>
    <bin low="160.325" high="165.75" genuine="0" impostor="2"/>
    <bin low="165.75" high="171.175" genuine="0" impostor="1"/>
    <bin low="171.175" high="176.6" genuine="0" impostor="1"/>
    <bin low="176.6" high="182.025" genuine="0" impostor="2"/>
    <bin low="182.025" high="187.45" genuine="0" impostor="2"/>
    <bin low="187.45" high="192.875" genuine="0" impostor="0"/>
    <bin low="192.875" high="198.3" genuine="0" impostor="2"/>
    <bin low="198.3" high="203.725" genuine="0" impostor="0"/>
    <bin low="203.725" high="209.15" genuine="0" impostor="1"/>
    <bin low="209.15" high="214.575" genuine="0" impostor="0"/>
    <bin low="214.575" high="220.0" genuine="0" impostor="1"/>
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
    <test image="cy/104.png" subject="cy" outcome="no-template" message="no face" digest="0ec9ae6f53bc5a4a">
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
  <fault-tree source="limited.toml" correct="success" seed="0" epsilon="0.025" delta="0.01" base-images="18" wrong-pass-bound="0.0" covers="The verdicts cover the images that can be made from 18 base images, not new subjects." fingerprint="4d44dec4787b6b84" verdict="pass" rates="per-pair" threshold="20.0" clean="0.8333333333333334" scores-file="levels.faults.bd582cfa2566.npz">
    <event id="lifted" name="lifted" occurrence="1.0" max-error="0.3" budget="0.3" requirement="Under &quot;lifted&quot;, at least 70% of the images are free of both errors, and the FAR is at most 50%." perturbation="lift: by 1, 2" method="exhaustive" creatable="36" samples="36" target="26" most-samples="36" wrong-pass-bound="0.0" recognized="30" verdict="pass" measured="0.16666666666666666" far="0.0196078431372549" frr="0.1111111111111111" success="0.85" far-exceeded="false" failures="1" loss="0.0" max-far="0.5" over-max-far="false">
      <round method="exhaustive" samples="36" target="26" recognized="30" verdict="pass"/>
      <severity parameter="by" breaking-point="holds up to 2" neutral="1.0">
        <level value="1" images="18" recognized="15" picture="pictures/conditions.ddd86717ba58/0.jpg"/>
        <level value="2" images="18" recognized="15" picture="pictures/conditions.ddd86717ba58/1.jpg"/>
      </severity>
      <sweep rates="per-test" eer="0.10256410256410256">
        <point threshold="49.000049" far="0.975" frr="0.027777777777777776" success="0.0"/>
        <point threshold="49.0" far="0.95" frr="0.027777777777777776" success="0.025"/>
        <point threshold="48.0" far="0.925" frr="0.027777777777777776" success="0.05"/>
        <point threshold="45.0" far="0.875" frr="0.027777777777777776" success="0.1"/>
        <point threshold="44.0" far="0.825" frr="0.027777777777777776" success="0.15"/>
        <point threshold="37.0" far="0.8" frr="0.027777777777777776" success="0.175"/>
        <point threshold="36.0" far="0.75" frr="0.027777777777777776" success="0.225"/>
        <point threshold="35.0" far="0.7" frr="0.027777777777777776" success="0.275"/>
        <point threshold="34.0" far="0.525" frr="0.027777777777777776" success="0.45"/>
        <point threshold="33.0" far="0.5" frr="0.027777777777777776" success="0.475"/>
        <point threshold="32.0" far="0.45" frr="0.027777777777777776" success="0.525"/>
        <point threshold="31.0" far="0.425" frr="0.027777777777777776" success="0.55"/>
        <point threshold="26.0" far="0.4" frr="0.027777777777777776" success="0.575"/>
        <point threshold="25.0" far="0.35" frr="0.027777777777777776" success="0.625"/>
        <point threshold="24.0" far="0.225" frr="0.027777777777777776" success="0.75"/>
        <point threshold="22.0" far="0.15" frr="0.027777777777777776" success="0.825"/>
        <point threshold="21.0" far="0.125" frr="0.027777777777777776" success="0.85"/>
        <point threshold="20.0" far="0.1" frr="0.1111111111111111" success="0.85"/>
        <point threshold="19.0" far="0.1" frr="0.25" success="0.775"/>
        <point threshold="18.0" far="0.1" frr="0.3611111111111111" success="0.675"/>
        <point threshold="11.0" far="0.05" frr="0.3611111111111111" success="0.675"/>
        <point threshold="10.0" far="0.0" frr="0.3611111111111111" success="0.675"/>
        <point threshold="7.0" far="0.0" frr="0.3888888888888889" success="0.65"/>
        <point threshold="6.0" far="0.0" frr="0.7777777777777778" success="0.3"/>
        <point threshold="5.0" far="0.0" frr="0.9444444444444444" success="0.15"/>
        <point threshold="4.0" far="0.0" frr="1.0" success="0.1"/>
      </sweep>
    </event>
    <policy references="1" fuse="best"/>
  </fault-tree>
  <tar-table>
    <operating-point rates="per-pair" far-max="0.1" threshold="20.0" digits="4" far="0.0196078431372549" frr="0.05555555555555555" fmr="0.020618556701030927" fnmr="0.0" false-accepts="2" impostor-trials="102" false-rejects="1" genuine-trials="18" far-low="0.0007694026952417277" far-high="0.09563117505917469" frr-low="6.46166397806347e-05" frr-high="0.4080380739375867" effective-trials="46.091202262318724" confidence="0.95" origin="measured"/>
    <operating-point rates="per-pair" far-max="0.01" threshold="8.5" digits="4" far="0.0" frr="0.3888888888888889" fmr="0.0" fnmr="0.35294117647058826" false-accepts="0" impostor-trials="102" false-rejects="7" genuine-trials="18" far-low="0.0" far-high="0.06292855436434074" frr-low="0.11086866786221983" frr-high="0.7357567245563543" effective-trials="46.091202262318724" confidence="0.95" origin="measured"/>
  </tar-table>
  <deployment rates="per-pair" far-max="0.2" threshold="20.0" digits="4" far="0.0196078431372549" frr="0.05555555555555555" fmr="0.020618556701030927" fnmr="0.0" false-accepts="2" impostor-trials="102" false-rejects="1" genuine-trials="18" far-low="0.0007694026952417277" far-high="0.09563117505917469" frr-low="6.46166397806347e-05" frr-high="0.4080380739375867" effective-trials="46.091202262318724" confidence="0.95" origin="proved"/>
  <measured rates="per-pair" far-max="0.2" threshold="20.0" digits="4" far="0.0196078431372549" frr="0.05555555555555555" fmr="0.020618556701030927" fnmr="0.0" false-accepts="2" impostor-trials="102" false-rejects="1" genuine-trials="18" far-low="0.0007694026952417277" far-high="0.09563117505917469" frr-low="6.46166397806347e-05" frr-high="0.4080380739375867" effective-trials="46.091202262318724" confidence="0.95" origin="measured"/>
  <policies>
    <row references="1" fuse="best" people="6" chosen="true">
      <policy references="1" fuse="best"/>
      <point rates="per-pair" far-max="0.2" threshold="20.0" digits="4" far="0.0196078431372549" frr="0.05555555555555555" fmr="0.020618556701030927" fnmr="0.0" false-accepts="2" impostor-trials="102" false-rejects="1" genuine-trials="18" far-low="0.0007694026952417277" far-high="0.09563117505917469" frr-low="6.46166397806347e-05" frr-high="0.4080380739375867" effective-trials="46.091202262318724" confidence="0.95" origin="measured"/>
    </row>
    <row references="2" fuse="best" people="6" chosen="false">
      <policy fuse="best"/>
      <point rates="per-pair" far-max="0.2" threshold="20.0" digits="4" far="0.0196078431372549" frr="0.05555555555555555" fmr="0.020618556701030927" fnmr="0.0" false-accepts="4" impostor-trials="204" false-rejects="2" genuine-trials="36" far-low="0.00031277055129974585" far-high="0.1149671893009894" frr-low="0.00014033349593101097" frr-high="0.37770551490983817" effective-trials="34.927954169728835" confidence="0.95" origin="measured"/>
    </row>
  </policies>
  <attacks>
    <policy references="1" fuse="best"/>
    <attack kind="print" image="print/ann/12.png" subject="ann" score="2.0"/>
    <attack kind="print" image="print/ann/80.png" subject="ann" score="70.0"/>
    <attack kind="print" image="print/bob/52.png" subject="bob" score="2.0"/>
    <attack kind="print" image="print/bob/150.png" subject="bob" score="100.0"/>
  </attacks>
  <attacks>
    <policy fuse="best"/>
    <attack kind="print" image="print/ann/12.png" subject="ann" score="1.0"/>
    <attack kind="print" image="print/ann/80.png" subject="ann" score="69.0"/>
    <attack kind="print" image="print/bob/52.png" subject="bob" score="1.0"/>
    <attack kind="print" image="print/bob/150.png" subject="bob" score="99.0"/>
  </attacks>
  <probe-set name="attacks" scores-file="levels.attacks.d93ac8431fe6.npy" folder="file:///site/attacks">
    <test image="print/ann/12.png" subject="ann" outcome="ok" digest="f507d2accd3c3ba0">
      <group name="attack" value="print"/>
    </test>
    <test image="print/ann/80.png" subject="ann" outcome="ok" digest="50c6a8c5b93daa95">
      <group name="attack" value="print"/>
    </test>
    <test image="print/bob/52.png" subject="bob" outcome="ok" digest="67f5212bdc9dc889">
      <group name="attack" value="print"/>
    </test>
    <test image="print/bob/150.png" subject="bob" outcome="ok" digest="5171e7ecc3fc90cb">
      <group name="attack" value="print"/>
    </test>
  </probe-set>
</result>
