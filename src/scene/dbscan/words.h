// What a picture of DBSCAN says.
#pragma once

#include "scene/dbscan/picture.h"

// As in a scene's type: "Cluster 2    Wave 14"
ShortText dbscan_title(const Frame *frame);

void dbscan_heading_draw(const DbscanPicture *picture, Rect area);
void dbscan_caption_draw(const DbscanPicture *picture, Rect area);
