<?xml version='1.0' encoding='UTF-8'?>
<result format="3" algorithm="needy" kind="identification" status="failed" created="2026-12-30T09:16:37.953+00:00" stand="0.3.0" reason="It needs a licence."/>
