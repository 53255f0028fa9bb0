<?xml version='1.0' encoding='UTF-8'?>
<result format="1" algorithm="scanner" status="complete" created="2026-12-25T23:36:12.921+00:00" stand="0.1.0">
  <certification verdict="pass" trials="3" allowed="1" beta="2.0" iou="0.5" f-target="0.5" confidence="0.5" minimum-chance="0.4444444444444444" seed="0" objects="4" images="1" failed-images="0" fingerprint="8ff67218b938163d" covers="The 50% confidence covers the 4 objects of this set, not other images." wrong="0">
    <all-objects tp="4" fp="0" fn="0" precision="1.0" recall="1.0" f-beta="1.0"/>
    <before tp="4" fp="0" fn="0" precision="1.0" recall="1.0" f-beta="1.0"/>
    <after tp="4" fp="0" fn="0" precision="1.0" recall="1.0" f-beta="1.0"/>
    <trials-before tp="3" fp="0" fn="0" precision="1.0" recall="1.0" f-beta="1.0"/>
    <trials-after tp="3" fp="0" fn="0" precision="1.0" recall="1.0" f-beta="1.0"/>
    <class tp="4" fp="0" fn="0" precision="1.0" recall="1.0" f-beta="1.0" label="1"/>
    <cut tp="4" fp="0" fn="0" precision="1.0" recall="1.0" f-beta="1.0" min-score="0.5"/>
    <cut tp="3" fp="0" fn="1" precision="1.0" recall="0.75" f-beta="0.7894736842105263" min-score="0.6"/>
    <cut tp="2" fp="0" fn="2" precision="1.0" recall="0.5" f-beta="0.5555555555555556" min-score="0.7"/>
    <cut tp="1" fp="0" fn="3" precision="1.0" recall="0.25" f-beta="0.29411764705882354" min-score="0.8"/>
    <trial number="1" image="1" label="1" box="40 0 10 10" outcome="found" detection="40 0 10 10" iou="1.0"/>
    <trial number="2" image="1" label="1" box="0 0 10 10" outcome="found" detection="0 0 10 10" iou="1.0"/>
    <trial number="3" image="1" label="1" box="20 0 10 10" outcome="found" detection="20 0 10 10" iou="1.0"/>
  </certification>
</result>
