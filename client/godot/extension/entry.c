// What Godot calls on loading the extension. coffer_server.gdextension names it.
#include "link.h"
#include "server.h"

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

EXPORTED GDExtensionBool coffer_godot_initialize(GDExtensionInterfaceGetProcAddress find,
                                                 GDExtensionClassLibraryPtr library,
                                                 GDExtensionInitialization *initialization);

static void initialize(void *context, GDExtensionInitializationLevel level) {
    (void)context;
    if (level != GDEXTENSION_INITIALIZATION_SCENE) {
        return;
    }
    class_register(&LINK_CLASS);
    class_register(&SERVER_CLASS);
}

static void deinitialize(void *context, GDExtensionInitializationLevel level) {
    (void)context;
    if (level != GDEXTENSION_INITIALIZATION_SCENE) {
        return;
    }
    class_unregister(&SERVER_CLASS);
    class_unregister(&LINK_CLASS);
}

GDExtensionBool coffer_godot_initialize(GDExtensionInterfaceGetProcAddress find,
                                        GDExtensionClassLibraryPtr library,
                                        GDExtensionInitialization *initialization) {
    *initialization = (GDExtensionInitialization){
        .minimum_initialization_level = GDEXTENSION_INITIALIZATION_SCENE,
        .initialize = initialize,
        .deinitialize = deinitialize,
    };
    return godot_load(find, library);
}
