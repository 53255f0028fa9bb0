<?xml version='1.0' encoding='UTF-8'?>
<result format="1" algorithm="needy" status="failed" created="2026-12-28T08:11:57.973+00:00" stand="0.1.0" reason="It needs a licence."/>
