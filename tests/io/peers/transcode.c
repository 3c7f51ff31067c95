/* transcode IN OUT [page=N] [srgb] [indexed] [keep_exif]: reads a file and writes it again with its
   metadata, for the scripts beside this file. Prints the error, or else what went unread. */
#include <climg/io.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int count, char **words)
{
    if (count < 3)
        return 2;
    climg_metadata metadata = CLIMG_INIT(climg_metadata);
    climg_load_params load = *CLIMG_WITH(climg_load_params, .metadata = &metadata);
    climg_save_params save = *CLIMG_WITH(climg_save_params, .metadata = &metadata);
    for (int i = 3; i < count; i++) {
        if (strncmp(words[i], "page=", 5) == 0)
            load.page = (int)strtol(words[i] + 5, NULL, 10);
        load.srgb |= strcmp(words[i], "srgb") == 0;
        load.indexed |= strcmp(words[i], "indexed") == 0;
        save.keep_exif |= strcmp(words[i], "keep_exif") == 0;
    }
    climg_picture picture;
    climg_status status = climg_picture_read(words[1], &load, &picture);
    if (status == CLIMG_OK)
        status = climg_picture_write(&picture, words[2], &save);
    if (status != CLIMG_OK)
        puts(climg_last_error());
    else if (metadata.unread)
        printf("%d: %s", metadata.pages, metadata.unread);
    climg_picture_release(&picture);
    climg_metadata_release(&metadata);
    return status != CLIMG_OK;
}
