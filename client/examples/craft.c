// Logs in as a creative player, takes some wood, and crafts planks of it.
// Usage: craft HOST:PORT "$(coffer ticket alice --creative --dev)"
#include <coffer.h>
#include <stdio.h>

#ifdef _WIN32
#include <windows.h>
#define WAIT_FOR_NEXT_FRAME() Sleep(16)
#else
#include <threads.h>
#define WAIT_FOR_NEXT_FRAME() thrd_sleep(&(struct timespec){.tv_nsec = 16000000}, NULL)
#endif

int main(int argc, char **argv) {
    CofferClient *client = coffer_create();
    CofferReason reason = argc == 3 ? coffer_connect(client, argv[1], argv[2]) : COFFER_BAD_ADDRESS;
    CofferRequest craft = 0;
    bool is_done = false;
    while (reason == COFFER_OK && !is_done) {
        for (const CofferEvent *event; (event = coffer_poll(client));) {
            if (event->type == COFFER_EVENT_CONNECTED && craft == 0) {
                const char *name = coffer_inventory_name(coffer_inventory(client, COFFER_OWN));
                coffer_add(client, coffer_player(name), "wood", 3);
                craft = coffer_craft(client, "planks", 2);
            } else if (event->type == COFFER_EVENT_TOTAL_CHANGED) {
                printf("%s: %lld\n", coffer_item_name(event->item), (long long)event->count);
            } else if (event->type == COFFER_EVENT_ANSWER || event->type == COFFER_EVENT_ENDED) {
                if (!reason) {
                    reason = event->reason;
                }
                is_done |= event->request == craft;
            }
        }
        coffer_frame(client); // a game draws here
        WAIT_FOR_NEXT_FRAME();
    }
    puts(coffer_reason_text(reason));
    coffer_destroy(client);
    return reason != COFFER_OK;
}
