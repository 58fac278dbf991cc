// Writes each story's recording. Usage: conformance-record FOLDER
#include "recording.h"

int main(int count, char **arguments) {
    if (count != 2) {
        fprintf(stderr, "Usage: %s FOLDER\n", arguments[0]);
        return EXIT_FAILURE;
    }
    for (const Story *story = STORIES; story->name; story++) {
        Buffer text = {0};
        recording_make(&text, story);
        char *path = alloc_printf("%s/%s.json", arguments[1], story->name);
        FILE *file = fopen(path, "wb");
        if (file == NULL || fputs(buffer_text(&text), file) < 0 || fclose(file) != 0) {
            perror(path);
            exit(EXIT_FAILURE);
        }
        free(path);
        buffer_free(&text);
    }
    return EXIT_SUCCESS;
}
