#include "window/dialogs/dialogs.h"

#include "util/system.h"

#include <gio/gio.h>

static void entry_clear(void *data)
{
    FolderEntry *entry = data;
    g_free(entry->name);
    g_free(entry->path);
    g_free(entry->key);
}

static GArray *entries_new(void)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(FolderEntry));
    g_array_set_clear_func(entries, entry_clear);
    return entries;
}

static int in_order(const void *a, const void *b)
{
    const FolderEntry *first = a;
    const FolderEntry *second = b;
    if (first->is_folder != second->is_folder)
        return first->is_folder ? -1 : 1;
    return strcmp(first->key, second->key);
}

GArray *folder_list(const char *path, bool with_files, GError **error)
{
    static const char attributes[] =
        "standard::name,standard::type,standard::size,standard::is-hidden";
    g_autoptr(GFile) folder = g_vfs_get_file_for_path(g_vfs_get_local(), path);
    g_autoptr(GFileEnumerator) children =
        g_file_enumerate_children(folder, attributes, G_FILE_QUERY_INFO_NONE, NULL, error);
    if (!children)
        return NULL;
    GArray *entries = entries_new();
    for (GFileInfo *info; g_file_enumerator_iterate(children, &info, NULL, NULL, NULL) && info;) {
        GFileType type = g_file_info_get_file_type(info);
        if (g_file_info_get_attribute_boolean(info, G_FILE_ATTRIBUTE_STANDARD_IS_HIDDEN) ||
            !(type == G_FILE_TYPE_DIRECTORY || (type == G_FILE_TYPE_REGULAR && with_files)))
            continue;
        FolderEntry entry = {.name = g_filename_display_name(g_file_info_get_name(info)),
                             .path = g_build_filename(path, g_file_info_get_name(info), NULL),
                             .is_folder = type == G_FILE_TYPE_DIRECTORY,
                             .size = g_file_info_get_size(info)};
        g_autofree char *folded = g_utf8_casefold(entry.name, -1);
        entry.key = g_utf8_collate_key_for_filename(folded, -1);
        g_array_append_val(entries, entry);
    }
    g_array_sort(entries, in_order);
    return entries;
}

static void add_place(GArray *places, const char *name, const char *path)
{
    if (!path || !g_file_test(path, G_FILE_TEST_IS_DIR))
        return;
    for (guint i = 0; i < places->len; i++)
        if (g_str_equal(g_array_index(places, FolderEntry, i).path, path))
            return;
    FolderEntry place = {.name = name ? g_strdup(name) : g_filename_display_basename(path),
                         .path = g_strdup(path),
                         .is_folder = true};
    g_array_append_val(places, place);
}

static void add_drives(GArray *places)
{
    g_autoptr(GVolumeMonitor) monitor = g_volume_monitor_get();
    g_autolist(GMount) mounts = g_volume_monitor_get_mounts(monitor);
    for (const GList *mount = mounts; mount; mount = mount->next) {
        g_autofree char *name = g_mount_get_name(mount->data);
        g_autoptr(GFile) root = g_mount_get_root(mount->data);
        add_place(places, name, g_file_peek_path(root));
    }
}

GArray *folder_places(void)
{
    static const GUserDirectory usual[] = {G_USER_DIRECTORY_DESKTOP, G_USER_DIRECTORY_DOCUMENTS,
                                           G_USER_DIRECTORY_DOWNLOAD};
    GArray *places = entries_new();
    add_place(places, "Home", g_get_home_dir());
    for (size_t i = 0; i < G_N_ELEMENTS(usual); i++)
        add_place(places, NULL, g_get_user_special_dir(usual[i]));
    add_drives(places);
    g_autofree char *root = g_canonicalize_filename(G_DIR_SEPARATOR_S, NULL);
    add_place(places, root, root);
    return places;
}

char *folder_at_start(const char *given)
{
    const char *documents = g_get_user_special_dir(G_USER_DIRECTORY_DOCUMENTS);
    if (!given && system_started_from_icon())
        given =
            documents && g_file_test(documents, G_FILE_TEST_IS_DIR) ? documents : g_get_home_dir();
    return g_canonicalize_filename(given ? given : ".", NULL);
}
