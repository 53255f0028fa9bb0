<?xml version='1.0' encoding='UTF-8'?>
<result format="2" algorithm="needy" status="failed" created="2026-12-29T08:45:31.860+00:00" stand="0.2.0" reason="It needs a licence." kind="identification"/>
