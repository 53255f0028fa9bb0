<?xml version='1.0' encoding='UTF-8'?>
<result format="1" algorithm="imported" status="complete" created="2026-12-25T23:36:10.972+00:00" stand="0.1.0">
  <run protocol="pairs" fingerprint="9505d06aff451f41" scores-file="imported.30262efe7b57.npy" rates="per-pair" far-max="0.01" scores="similarity" partial="false"/>
  <failure role="comparison" kind="failed" count="1" of="4"/>
  <operating-point rates="per-test" far-max="0.01" reason="its scores are single pairs, not searches of a whole base"/>
  <operating-point rates="per-pair" far-max="0.01" threshold="0.5" digits="4" far="0.0" frr="0.0" fmr="0.0" fnmr="0.0" false-accepts="0" impostor-trials="2" false-rejects="0" genuine-trials="2" far-low="0.0" far-high="0.841886116991581" frr-low="0.0" frr-high="0.841886116991581" effective-trials="2.0"/>
  <operating-point rates="open-set" far-max="0.01" reason="its scores are single pairs, not searches of a whole base"/>
  <accuracy mean="1.0" standard-error="0.0">
    <fold threshold="0.799999" accuracy="1.0"/>
    <fold threshold="0.55" accuracy="1.0"/>
  </accuracy>
  <sweep rates="per-pair" eer="0.0">
    <point threshold="0.199999" far="0.5" frr="0.0"/>
    <point threshold="0.2" far="0.0" frr="0.0"/>
    <point threshold="0.8" far="0.0" frr="0.5"/>
    <point threshold="0.9" far="0.0" frr="1.0"/>
  </sweep>
  <histogram>
    <bin low="0.2" high="0.2175" genuine="0" impostor="1"/>
    <bin low="0.2175" high="0.23500000000000001" genuine="0" impostor="0"/>
    <bin low="0.23500000000000001" high="0.25250000000000006" genuine="0" impostor="0"/>
    <bin low="0.25250000000000006" high="0.27" genuine="0" impostor="0"/>
    <bin low="0.27" high="0.28750000000000003" genuine="0" impostor="0"/>
    <bin low="0.28750000000000003" high="0.30500000000000005" genuine="0" impostor="0"/>
    <bin low="0.30500000000000005" high="0.3225" genuine="0" impostor="0"/>
    <bin low="0.3225" high="0.3400000000000001" genuine="0" impostor="0"/>
    <bin low="0.3400000000000001" high="0.35750000000000004" genuine="0" impostor="0"/>
    <bin low="0.35750000000000004" high="0.375" genuine="0" impostor="0"/>
    <bin low="0.375" high="0.3925" genuine="0" impostor="0"/>
    <bin low="0.3925" high="0.41000000000000003" genuine="0" impostor="0"/>
    <bin low="0.41000000000000003" high="0.42750000000000005" genuine="0" impostor="0"/>
    <bin low="0.42750000000000005" high="0.44500000000000006" genuine="0" impostor="0"/>
    <bin low="0.44500000000000006" high="0.4625" genuine="0" impostor="0"/>
    <bin low="0.4625" high="0.48000000000000004" genuine="0" impostor="0"/>
    <bin low="0.48000000000000004" high="0.49750000000000005" genuine="0" impostor="0"/>
    <bin low="0.49750000000000005" high="0.515" genuine="0" impostor="0"/>
    <bin low="0.515" high="0.5325" genuine="0" impostor="0"/>
    <bin low="0.5325" high="0.55" genuine="0" impostor="0"/>
    <bin low="0.55" high="0.5675" genuine="0" impostor="0"/>
    <bin low="0.5675" high="0.5850000000000001" genuine="0" impostor="0"/>
    <bin low="0.5850000000000001" high="0.6025" genuine="0" impostor="0"/>
    <bin low="0.6025" high="0.6200000000000001" genuine="0" impostor="0"/>
    <bin low="0.6200000000000001" high="0.6375" genuine="0" impostor="0"/>
    <bin low="0.6375" high="0.655" genuine="0" impostor="0"/>
    <bin low="0.655" high="0.6725" genuine="0" impostor="0"/>
    <bin low="0.6725" high="0.6900000000000001" genuine="0" impostor="0"/>
    <bin low="0.6900000000000001" high="0.7075" genuine="0" impostor="0"/>
    <bin low="0.7075" high="0.7250000000000001" genuine="0" impostor="0"/>
    <bin low="0.7250000000000001" high="0.7425" genuine="0" impostor="0"/>
    <bin low="0.7425" high="0.7600000000000001" genuine="0" impostor="0"/>
    <bin low="0.7600000000000001" high="0.7775000000000001" genuine="0" impostor="0"/>
    <bin low="0.7775000000000001" high="0.7950000000000002" genuine="0" impostor="0"/>
    <bin low="0.7950000000000002" high="0.8125" genuine="1" impostor="0"/>
    <bin low="0.8125" high="0.8300000000000001" genuine="0" impostor="0"/>
    <bin low="0.8300000000000001" high="0.8475" genuine="0" impostor="0"/>
    <bin low="0.8475" high="0.8650000000000001" genuine="0" impostor="0"/>
    <bin low="0.8650000000000001" high="0.8825000000000001" genuine="0" impostor="0"/>
    <bin low="0.8825000000000001" high="0.9" genuine="1" impostor="0"/>
  </histogram>
  <extremes>
    <pair genuine="false" test="0" reference="1" score="0.2"/>
    <pair genuine="true" test="1" reference="1" score="0.8"/>
    <pair genuine="true" test="0" reference="0" score="0.9"/>
  </extremes>
  <references>
    <reference image="2" subject="a" outcome="ok"/>
    <reference image="3" subject="b" outcome="ok"/>
  </references>
  <tests>
    <test image="1" subject="a" outcome="ok"/>
    <test image="4" subject="b" outcome="ok"/>
  </tests>
</result>
