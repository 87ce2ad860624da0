#include "window/dialogs/dialogs.h"

#include "util/system.h"

#define SORT_KEY "kreel::sort-key"

static int in_order(const void *a, const void *b)
{
    return strcmp(g_file_info_get_attribute_byte_string(*(GFileInfo *const *)a, SORT_KEY),
                  g_file_info_get_attribute_byte_string(*(GFileInfo *const *)b, SORT_KEY));
}

GPtrArray *folder_list(const char *path, bool with_files, GError **error)
{
    static const char attributes[] =
        "standard::name,standard::display-name,standard::type,standard::size,standard::is-hidden";
    g_autoptr(GFile) folder = g_vfs_get_file_for_path(g_vfs_get_local(), path);
    g_autoptr(GFileEnumerator) children =
        g_file_enumerate_children(folder, attributes, G_FILE_QUERY_INFO_NONE, NULL, error);
    if (!children)
        return NULL;
    GPtrArray *entries = g_ptr_array_new_with_free_func(g_object_unref);
    for (GFileInfo *info; g_file_enumerator_iterate(children, &info, NULL, NULL, NULL) && info;) {
        GFileType type = g_file_info_get_file_type(info);
        if (g_file_info_get_attribute_boolean(info, G_FILE_ATTRIBUTE_STANDARD_IS_HIDDEN) ||
            !(type == G_FILE_TYPE_DIRECTORY || (type == G_FILE_TYPE_REGULAR && with_files)))
            continue;
        g_autofree char *folded = g_utf8_casefold(g_file_info_get_display_name(info), -1);
        g_autofree char *by_name = g_utf8_collate_key_for_filename(folded, -1);
        g_autofree char *key =
            g_strconcat(type == G_FILE_TYPE_DIRECTORY ? "0" : "1", by_name, NULL);
        g_file_info_set_attribute_byte_string(info, SORT_KEY, key);
        g_ptr_array_add(entries, g_object_ref(info));
    }
    g_ptr_array_sort(entries, in_order);
    return entries;
}

static void add_place(GPtrArray *places, const char *name, const char *path)
{
    if (!path || !g_file_test(path, G_FILE_TEST_IS_DIR))
        return;
    for (guint i = 0; i < places->len; i++)
        if (g_str_equal(g_file_info_get_name(places->pdata[i]), path))
            return;
    g_autofree char *own_name = g_filename_display_basename(path);
    GFileInfo *place = g_file_info_new();
    g_file_info_set_name(place, path);
    g_file_info_set_display_name(place, name ? name : own_name);
    g_ptr_array_add(places, place);
}

GPtrArray *folder_places(void)
{
    GPtrArray *places = g_ptr_array_new_with_free_func(g_object_unref);
    add_place(places, "Home", g_get_home_dir());
    add_place(places, NULL, g_get_user_special_dir(G_USER_DIRECTORY_DESKTOP));
    add_place(places, NULL, g_get_user_special_dir(G_USER_DIRECTORY_DOCUMENTS));
    add_place(places, NULL, g_get_user_special_dir(G_USER_DIRECTORY_DOWNLOAD));
    g_autoptr(GVolumeMonitor) monitor = g_volume_monitor_get();
    g_autolist(GMount) mounts = g_volume_monitor_get_mounts(monitor);
    for (const GList *mount = mounts; mount; mount = mount->next) {
        g_autofree char *name = g_mount_get_name(mount->data);
        g_autoptr(GFile) drive = g_mount_get_root(mount->data);
        add_place(places, name, g_file_peek_path(drive));
    }
    g_autofree char *root = g_canonicalize_filename(G_DIR_SEPARATOR_S, NULL);
    add_place(places, root, root);
    return places;
}

const char *folder_at_start(const char *given)
{
    const char *documents = g_get_user_special_dir(G_USER_DIRECTORY_DOCUMENTS);
    if (!given && system_started_from_icon())
        given =
            documents && g_file_test(documents, G_FILE_TEST_IS_DIR) ? documents : g_get_home_dir();
    g_autofree char *path = g_canonicalize_filename(given ? given : ".", NULL);
    return g_intern_string(path);
}
