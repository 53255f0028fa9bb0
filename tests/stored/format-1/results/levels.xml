<?xml version='1.0' encoding='UTF-8'?>
<result format="1" algorithm="levels" status="complete" created="2026-12-25T23:36:15.163+00:00" stand="0.1.0">
  <plugin name="levels" code="1370a3041de7ca02">
    <library name="stand" value="0.1.0"/>
    <library name="PIL" value="13.0.0"/>
    <library name="cv2" value="5.1.0"/>
    <library name="numpy" value="2.4.6"/>
    <library name="pluggy" value="1.7.0"/>
  </plugin>
  <run protocol="identification" fingerprint="e77d0249ba4a8992" scores-file="levels.416b6764661c.npy" rates="per-test" far-max="0.01" scores="similarity" seed="0" partial="false" reference-folder="file:///photos/reference_db" test-folder="file:///photos/test_db" template-bytes="5"/>
  <timing operation="build_template" calls="9" median="2.25e-05" p95="4.24e-05"/>
  <timing operation="load" calls="1" median="0.0510954" p95="0.0510954"/>
  <timing operation="recognize" calls="6" median="3.07e-05" p95="0.0001"/>
  <timing operation="set_base" calls="1" median="3.69e-05" p95="3.69e-05"/>
  <operating-point rates="per-test" far-max="0.01" threshold="-27.5" digits="4" far="0.0" frr="0.0" success="1.0" false-accepts="0" impostor-trials="6" false-rejects="0" genuine-trials="5" far-low="0.0" far-high="0.8022889070472621" frr-low="0.0" frr-high="0.9714329553941763" effective-trials="2.275753726821773"/>
  <operating-point rates="per-pair" far-max="0.01" threshold="-27.5" digits="4" far="0.0" frr="0.0" fmr="0.0" fnmr="0.0" false-accepts="0" impostor-trials="13" false-rejects="0" genuine-trials="5" far-low="0.0" far-high="0.626455517267072" frr-low="0.0" frr-high="0.9714329553941763" effective-trials="3.7461270769753963"/>
  <operating-point rates="open-set" far-max="0.01" threshold="-27.5" digits="4" far="0.0" frr="0.0" success="1.0" false-accepts="0" impostor-trials="1" false-rejects="0" genuine-trials="5" far-low="0.0" far-high="0.975" frr-low="0.0" frr-high="0.9714329553941763" effective-trials="1.0"/>
  <groups>
    <group column="site" value="north" images="1">
      <operating-point rates="per-test" threshold="-27.5" digits="4" far="0.0" frr="0.0" success="1.0" false-accepts="0" impostor-trials="1" false-rejects="0" genuine-trials="1" far-low="0.0" far-high="0.975" frr-low="0.0" frr-high="0.975" effective-trials="1.0"/>
    </group>
    <group column="site" value="south" images="1">
      <operating-point rates="per-test" threshold="-27.5" digits="4" far="0.0" frr="0.0" success="1.0" false-accepts="0" impostor-trials="1" false-rejects="0" genuine-trials="1" far-low="0.0" far-high="0.975" frr-low="0.0" frr-high="0.975" effective-trials="1.0"/>
    </group>
  </groups>
  <sweep rates="per-test" eer="0.0">
    <point threshold="-105.000105" far="1.0" frr="0.0" success="0.0"/>
    <point threshold="-105.0" far="0.8333333333333334" frr="0.0" success="0.16666666666666666"/>
    <point threshold="-94.0" far="0.6666666666666666" frr="0.0" success="0.3333333333333333"/>
    <point threshold="-92.0" far="0.5" frr="0.0" success="0.5"/>
    <point threshold="-89.0" far="0.3333333333333333" frr="0.0" success="0.6666666666666666"/>
    <point threshold="-87.0" far="0.16666666666666666" frr="0.0" success="0.8333333333333334"/>
    <point threshold="-50.0" far="0.0" frr="0.0" success="1.0"/>
    <point threshold="-5.0" far="0.0" frr="0.2" success="0.8333333333333334"/>
    <point threshold="-4.0" far="0.0" frr="0.4" success="0.6666666666666666"/>
    <point threshold="-3.0" far="0.0" frr="0.6" success="0.5"/>
    <point threshold="-2.0" far="0.0" frr="0.8" success="0.3333333333333333"/>
    <point threshold="-1.0" far="0.0" frr="1.0" success="0.16666666666666666"/>
  </sweep>
  <sweep rates="per-pair" eer="0.0">
    <point threshold="-195.000195" far="1.0" frr="0.0"/>
    <point threshold="-195.0" far="0.9230769230769231" frr="0.0"/>
    <point threshold="-189.0" far="0.8461538461538461" frr="0.0"/>
    <point threshold="-187.0" far="0.7692307692307693" frr="0.0"/>
    <point threshold="-140.0" far="0.6923076923076923" frr="0.0"/>
    <point threshold="-105.0" far="0.6153846153846154" frr="0.0"/>
    <point threshold="-98.0" far="0.5384615384615384" frr="0.0"/>
    <point threshold="-96.0" far="0.46153846153846156" frr="0.0"/>
    <point threshold="-94.0" far="0.38461538461538464" frr="0.0"/>
    <point threshold="-92.0" far="0.3076923076923077" frr="0.0"/>
    <point threshold="-89.0" far="0.23076923076923078" frr="0.0"/>
    <point threshold="-87.0" far="0.15384615384615385" frr="0.0"/>
    <point threshold="-50.0" far="0.0" frr="0.0"/>
    <point threshold="-5.0" far="0.0" frr="0.2"/>
    <point threshold="-4.0" far="0.0" frr="0.4"/>
    <point threshold="-3.0" far="0.0" frr="0.6"/>
    <point threshold="-2.0" far="0.0" frr="0.8"/>
    <point threshold="-1.0" far="0.0" frr="1.0"/>
  </sweep>
  <sweep rates="open-set" eer="0.0">
    <point threshold="-50.00005" far="1.0" frr="0.0" success="0.8333333333333334"/>
    <point threshold="-50.0" far="0.0" frr="0.0" success="1.0"/>
    <point threshold="-5.0" far="0.0" frr="0.2" success="0.8333333333333334"/>
    <point threshold="-4.0" far="0.0" frr="0.4" success="0.6666666666666666"/>
    <point threshold="-3.0" far="0.0" frr="0.6" success="0.5"/>
    <point threshold="-2.0" far="0.0" frr="0.8" success="0.3333333333333333"/>
    <point threshold="-1.0" far="0.0" frr="1.0" success="0.16666666666666666"/>
  </sweep>
  <cmc>
    <point rank="1" rate="1.0"/>
    <point rank="2" rate="1.0"/>
    <point rank="3" rate="1.0"/>
  </cmc>
  <histogram>
    <bin low="-195.0" high="-190.15" genuine="0" impostor="1"/>
    <bin low="-190.15" high="-185.3" genuine="0" impostor="2"/>
    <bin low="-185.3" high="-180.45" genuine="0" impostor="0"/>
    <bin low="-180.45" high="-175.6" genuine="0" impostor="0"/>
    <bin low="-175.6" high="-170.75" genuine="0" impostor="0"/>
    <bin low="-170.75" high="-165.9" genuine="0" impostor="0"/>
    <bin low="-165.9" high="-161.05" genuine="0" impostor="0"/>
    <bin low="-161.05" high="-156.2" genuine="0" impostor="0"/>
    <bin low="-156.2" high="-151.35" genuine="0" impostor="0"/>
    <bin low="-151.35" high="-146.5" genuine="0" impostor="0"/>
    <bin low="-146.5" high="-141.65" genuine="0" impostor="0"/>
    <bin low="-141.65" high="-136.8" genuine="0" impostor="1"/>
    <bin low="-136.8" high="-131.95" genuine="0" impostor="0"/>
    <bin low="-131.95" high="-127.09999999999998" genuine="0" impostor="0"/>
    <bin low="-127.09999999999998" high="-122.25" genuine="0" impostor="0"/>
    <bin low="-122.25" high="-117.4" genuine="0" impostor="0"/>
    <bin low="-117.4" high="-112.54999999999998" genuine="0" impostor="0"/>
    <bin low="-112.54999999999998" high="-107.70000000000002" genuine="0" impostor="0"/>
    <bin low="-107.70000000000002" high="-102.84999999999998" genuine="0" impostor="1"/>
    <bin low="-102.84999999999998" high="-98.0" genuine="0" impostor="1"/>
    <bin low="-98.0" high="-93.15" genuine="0" impostor="2"/>
    <bin low="-93.15" high="-88.29999999999998" genuine="0" impostor="2"/>
    <bin low="-88.29999999999998" high="-83.44999999999999" genuine="0" impostor="1"/>
    <bin low="-83.44999999999999" high="-78.59999999999998" genuine="0" impostor="0"/>
    <bin low="-78.59999999999998" high="-73.75" genuine="0" impostor="0"/>
    <bin low="-73.75" high="-68.9" genuine="0" impostor="0"/>
    <bin low="-68.9" high="-64.05" genuine="0" impostor="0"/>
    <bin low="-64.05" high="-59.19999999999999" genuine="0" impostor="0"/>
    <bin low="-59.19999999999999" high="-54.34999999999999" genuine="0" impostor="0"/>
    <bin low="-54.34999999999999" high="-49.5" genuine="0" impostor="2"/>
    <bin low="-49.5" high="-44.64999999999999" genuine="0" impostor="0"/>
    <bin low="-44.64999999999999" high="-39.79999999999999" genuine="0" impostor="0"/>
    <bin low="-39.79999999999999" high="-34.94999999999999" genuine="0" impostor="0"/>
    <bin low="-34.94999999999999" high="-30.099999999999984" genuine="0" impostor="0"/>
    <bin low="-30.099999999999984" high="-25.25" genuine="0" impostor="0"/>
    <bin low="-25.25" high="-20.399999999999995" genuine="0" impostor="0"/>
    <bin low="-20.399999999999995" high="-15.549999999999992" genuine="0" impostor="0"/>
    <bin low="-15.549999999999992" high="-10.699999999999987" genuine="0" impostor="0"/>
    <bin low="-10.699999999999987" high="-5.849999999999982" genuine="0" impostor="0"/>
    <bin low="-5.849999999999982" high="-1.0" genuine="5" impostor="0"/>
  </histogram>
  <extremes>
    <pair genuine="false" test="5" reference="1" score="-50.0"/>
    <pair genuine="false" test="1" reference="1" score="-87.0"/>
    <pair genuine="false" test="0" reference="1" score="-89.0"/>
    <pair genuine="false" test="2" reference="0" score="-92.0"/>
    <pair genuine="false" test="3" reference="0" score="-94.0"/>
    <pair genuine="false" test="4" reference="1" score="-105.0"/>
    <pair genuine="true" test="4" reference="2" score="-5.0"/>
    <pair genuine="true" test="3" reference="1" score="-4.0"/>
    <pair genuine="true" test="1" reference="0" score="-3.0"/>
    <pair genuine="true" test="2" reference="1" score="-2.0"/>
    <pair genuine="true" test="0" reference="0" score="-1.0"/>
  </extremes>
  <references>
    <reference image="ann/10.png" subject="ann" outcome="ok"/>
    <reference image="bob/100.png" subject="bob" outcome="ok"/>
    <reference image="cy/200.png" subject="cy" outcome="ok"/>
  </references>
  <tests>
    <test image="ann/11.png" subject="ann" outcome="success">
      <group name="site" value="north"/>
    </test>
    <test image="ann/13.png" subject="ann" outcome="success"/>
    <test image="bob/102.png" subject="bob" outcome="success">
      <group name="site" value="south"/>
    </test>
    <test image="bob/104.png" subject="bob" outcome="success"/>
    <test image="cy/205.png" subject="cy" outcome="success"/>
    <test image="stranger/150.png" subject="stranger" outcome="success"/>
  </tests>
  <fault-tree source="tree.toml" correct="success" seed="0" epsilon="0.025" delta="0.01" base-images="5" wrong-pass-bound="0.0" covers="The verdicts cover the images that can be made from 5 base images, not new subjects." verdict="pass" rates="per-test" threshold="-27.5">
    <event id="both" name="Dim and askew" occurrence="0.5" max-error="0.2" budget="0.1" gate="and" requirement="Under &quot;Dim and askew&quot;, at least 80% of the images are free of both errors." perturbation="(brightness: factor 0.9, 0.8) then (rotate: degrees 90)" method="exhaustive" creatable="10" samples="10" target="8" most-samples="10" wrong-pass-bound="0.0" recognized="9" verdict="pass" measured="0.05" far="0.08333333333333333" frr="0.1" success="0.8333333333333334" far-exceeded="true" failures="0">
      <round method="exhaustive" samples="10" target="8" recognized="9" verdict="pass"/>
      <severity parameter="dim factor" unit="×" breaking-point="holds down to 0.8×">
        <level value="0.9" images="5" recognized="5"/>
        <level value="0.8" images="5" recognized="4"/>
      </severity>
      <severity parameter="tilt degrees" unit="°" breaking-point="holds up to 90°">
        <level value="90" images="10" recognized="9"/>
      </severity>
      <sweep rates="per-test" eer="0.1">
        <point threshold="-91.000091" far="1.0" frr="0.0" success="0.0"/>
        <point threshold="-91.0" far="0.9166666666666666" frr="0.0" success="0.08333333333333333"/>
        <point threshold="-90.0" far="0.75" frr="0.0" success="0.25"/>
        <point threshold="-88.0" far="0.6666666666666666" frr="0.0" success="0.3333333333333333"/>
        <point threshold="-84.0" far="0.5" frr="0.0" success="0.5"/>
        <point threshold="-82.0" far="0.4166666666666667" frr="0.0" success="0.5833333333333334"/>
        <point threshold="-73.0" far="0.3333333333333333" frr="0.0" success="0.6666666666666666"/>
        <point threshold="-72.0" far="0.25" frr="0.0" success="0.75"/>
        <point threshold="-64.0" far="0.16666666666666666" frr="0.0" success="0.8333333333333334"/>
        <point threshold="-36.0" far="0.16666666666666666" frr="0.1" success="0.75"/>
        <point threshold="-35.0" far="0.08333333333333333" frr="0.1" success="0.8333333333333334"/>
        <point threshold="-20.0" far="0.0" frr="0.1" success="0.9166666666666666"/>
        <point threshold="-18.0" far="0.0" frr="0.2" success="0.8333333333333334"/>
        <point threshold="-17.0" far="0.0" frr="0.3" success="0.75"/>
        <point threshold="-16.0" far="0.0" frr="0.4" success="0.6666666666666666"/>
        <point threshold="-8.0" far="0.0" frr="0.5" success="0.5833333333333334"/>
        <point threshold="-6.0" far="0.0" frr="0.6" success="0.5"/>
        <point threshold="-2.0" far="0.0" frr="0.7" success="0.4166666666666667"/>
        <point threshold="-1.0" far="0.0" frr="0.8" success="0.3333333333333333"/>
        <point threshold="0.0" far="0.0" frr="1.0" success="0.16666666666666666"/>
      </sweep>
    </event>
    <event id="dim" name="dim" occurrence="0.5" max-error="0.2" budget="0.1" parent="both" requirement="Under &quot;dim&quot;, at least 80% of the images are free of both errors." perturbation="brightness: factor 0.9, 0.8" method="exhaustive" creatable="10" samples="10" target="8" most-samples="10" wrong-pass-bound="0.0" recognized="9" verdict="pass" measured="0.05" far="0.08333333333333333" frr="0.1" success="0.8333333333333334" far-exceeded="true" failures="0">
      <round method="exhaustive" samples="10" target="8" recognized="9" verdict="pass"/>
      <severity parameter="factor" unit="×" breaking-point="holds down to 0.8×">
        <level value="0.9" images="5" recognized="5"/>
        <level value="0.8" images="5" recognized="4"/>
      </severity>
      <sweep rates="per-test" eer="0.1">
        <point threshold="-91.000091" far="1.0" frr="0.0" success="0.0"/>
        <point threshold="-91.0" far="0.9166666666666666" frr="0.0" success="0.08333333333333333"/>
        <point threshold="-90.0" far="0.75" frr="0.0" success="0.25"/>
        <point threshold="-88.0" far="0.6666666666666666" frr="0.0" success="0.3333333333333333"/>
        <point threshold="-84.0" far="0.5" frr="0.0" success="0.5"/>
        <point threshold="-82.0" far="0.4166666666666667" frr="0.0" success="0.5833333333333334"/>
        <point threshold="-73.0" far="0.3333333333333333" frr="0.0" success="0.6666666666666666"/>
        <point threshold="-72.0" far="0.25" frr="0.0" success="0.75"/>
        <point threshold="-64.0" far="0.16666666666666666" frr="0.0" success="0.8333333333333334"/>
        <point threshold="-36.0" far="0.16666666666666666" frr="0.1" success="0.75"/>
        <point threshold="-35.0" far="0.08333333333333333" frr="0.1" success="0.8333333333333334"/>
        <point threshold="-20.0" far="0.0" frr="0.1" success="0.9166666666666666"/>
        <point threshold="-18.0" far="0.0" frr="0.2" success="0.8333333333333334"/>
        <point threshold="-17.0" far="0.0" frr="0.3" success="0.75"/>
        <point threshold="-16.0" far="0.0" frr="0.4" success="0.6666666666666666"/>
        <point threshold="-8.0" far="0.0" frr="0.5" success="0.5833333333333334"/>
        <point threshold="-6.0" far="0.0" frr="0.6" success="0.5"/>
        <point threshold="-2.0" far="0.0" frr="0.7" success="0.4166666666666667"/>
        <point threshold="-1.0" far="0.0" frr="0.8" success="0.3333333333333333"/>
        <point threshold="0.0" far="0.0" frr="1.0" success="0.16666666666666666"/>
      </sweep>
    </event>
    <event id="tilt" name="tilt" occurrence="0.5" max-error="0.2" budget="0.1" parent="both" requirement="Under &quot;tilt&quot;, at least 80% of the images are free of both errors." perturbation="rotate: degrees 90" method="exhaustive" creatable="5" samples="5" target="4" most-samples="5" wrong-pass-bound="0.0" recognized="5" verdict="pass" measured="0.0" far="0.0" frr="0.0" success="1.0" far-exceeded="false" failures="0">
      <round method="exhaustive" samples="5" target="4" recognized="5" verdict="pass"/>
      <severity parameter="degrees" unit="°" breaking-point="holds up to 90°">
        <level value="90" images="5" recognized="5"/>
      </severity>
      <sweep rates="per-test" eer="0.0">
        <point threshold="-105.000105" far="1.0" frr="0.0" success="0.0"/>
        <point threshold="-105.0" far="0.8333333333333334" frr="0.0" success="0.16666666666666666"/>
        <point threshold="-94.0" far="0.6666666666666666" frr="0.0" success="0.3333333333333333"/>
        <point threshold="-92.0" far="0.5" frr="0.0" success="0.5"/>
        <point threshold="-89.0" far="0.3333333333333333" frr="0.0" success="0.6666666666666666"/>
        <point threshold="-87.0" far="0.16666666666666666" frr="0.0" success="0.8333333333333334"/>
        <point threshold="-50.0" far="0.0" frr="0.0" success="1.0"/>
        <point threshold="-5.0" far="0.0" frr="0.2" success="0.8333333333333334"/>
        <point threshold="-4.0" far="0.0" frr="0.4" success="0.6666666666666666"/>
        <point threshold="-3.0" far="0.0" frr="0.6" success="0.5"/>
        <point threshold="-2.0" far="0.0" frr="0.8" success="0.3333333333333333"/>
        <point threshold="-1.0" far="0.0" frr="1.0" success="0.16666666666666666"/>
      </sweep>
    </event>
  </fault-tree>
</result>
