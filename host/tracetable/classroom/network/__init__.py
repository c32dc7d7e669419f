"""Many Pi tables under one console, over MQTT. No table ever depends on it."""
