coffer_layer(coffer_client_core FOLDERS core include USES coffer_rules)
