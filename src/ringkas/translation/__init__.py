"""The translator back ends and the round trip."""
