// The input holds a workbook's parts with form feeds between, and is packed here, since no mutation
// would get past a checksum.
#include "fuzz.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>

enum { ZIP_OVERHEAD = 1 << 14 };

static const char *const paths[] = {"xl/a.xml",
                                    "xl/strings.xml",
                                    "xl/styles.xml",
                                    "xl/workbook.xml",
                                    "xl/_rels/workbook.xml.rels",
                                    "_rels/.rels"};

static void add_part(struct archive *zip, const char *path, const uint8_t *data, size_t size)
{
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, path);
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_size(entry, (la_int64_t)size);
    archive_write_header(zip, entry);
    archive_write_data(zip, data, size);
    archive_entry_free(entry);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree uint8_t *packed = g_malloc(size + ZIP_OVERHEAD);
    size_t used = 0;
    struct archive *zip = archive_write_new();
    archive_write_set_format_zip(zip);
    archive_write_zip_set_compression_store(zip);
    archive_write_set_bytes_per_block(zip, 0);
    archive_write_open_memory(zip, packed, size + ZIP_OVERHEAD, &used);
    for (size_t i = 0, at = 0; i < G_N_ELEMENTS(paths) && at < size; i++) {
        const uint8_t *end = memchr(data + at, '\f', size - at);
        size_t length = end ? (size_t)(end - data) - at : size - at;
        add_part(zip, paths[i], data + at, length);
        at += length + 1;
    }
    archive_write_free(zip);
    fuzz_table("", packed, used, &(TableOptions){.transpose = size % 8 == 0}, NULL);
    return 0;
}
