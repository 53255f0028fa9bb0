<?xml version='1.0' encoding='UTF-8'?>
<result format="4" digest="826c0c66f81e49c62ae6a7776f9c029254a6de03473e7fe16381108539867914" algorithm="file" kind="certificate" status="complete" created="2026-12-31T15:06:14.908+00:00" stand="0.4.0">
  <certification verdict="fail" trials="3" allowed="1" beta="2.0" iou="0.5" f-target="0.5" confidence="0.5" minimum-chance="0.4444444444444444" seed="0" objects="6" images="6" failed-images="0" fingerprint="83c0b67462a38359" covers="The 50% confidence covers the 6 objects of this set, not other images." wrong="3">
    <all-objects tp="1" fp="0" fn="5" precision="1.0" recall="0.16666666666666666" f-beta="0.2"/>
    <before tp="1" fp="0" fn="5" precision="1.0" recall="0.16666666666666666" f-beta="0.2"/>
    <after tp="1" fp="0" fn="5" precision="1.0" recall="0.16666666666666666" f-beta="0.2"/>
    <trials-before tp="0" fp="0" fn="3" recall="0.0" f-beta="0.0"/>
    <trials-after tp="0" fp="0" fn="3" recall="0.0" f-beta="0.0"/>
    <class tp="1" fp="0" fn="5" precision="1.0" recall="0.16666666666666666" f-beta="0.2" label="face"/>
    <cut tp="1" fp="0" fn="5" precision="1.0" recall="0.16666666666666666" f-beta="0.2" min-score="1.0"/>
    <trial number="1" image="53" label="face" box="1 1 5 5" outcome="missed" picture="pictures/file.12ff5e60/0001-trial-1-missed.jpg"/>
    <trial number="2" image="27" label="face" box="1 1 5 5" outcome="missed" picture="pictures/file.12ff5e60/0002-trial-2-missed.jpg"/>
    <trial number="3" image="67" label="face" box="1 1 5 5" outcome="missed" picture="pictures/file.12ff5e60/0003-trial-3-missed.jpg"/>
  </certification>
</result>
