<?xml version='1.0' encoding='UTF-8'?>
<result format="4" digest="89d6b90f6e4f7de28bfdd08e3aa26bbbaa397e54f5e7d77126c2927219cd4070" algorithm="needy" kind="identification" status="failed" created="2026-12-31T15:06:11.912+00:00" stand="0.4.0" reason="It needs a licence."/>
