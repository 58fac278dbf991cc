coffer_find(libcrypto)

coffer_layer(coffer_proto FOLDERS . USES coffer_base PkgConfig::coffer_libcrypto)
