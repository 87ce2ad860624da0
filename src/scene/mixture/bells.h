// What a picture of a mixture has that one of k-means has not.
#pragma once

#include "method/mixture/mixture.h"
#include "scene/iteration/iterative.h"
#include "scene/plot/viewport.h"

// A component as the plot sees it: its marginal distribution along the axes of the view.

// In the units of the plot's box, in which it may reach past the walls.
typedef struct {
    Spot mean;
    double covariance[VIEW_AXES][VIEW_AXES];
    double weight;
} Bell;

Bell bell_of(const Plot *plot, const Mixture *mixture, size_t cluster);

// The weight and the covariance `amount` of the way from one to the other. The mean is left unset.
Bell bell_mix(const Bell *from, const Bell *to, double amount);

// The outline of all that lies within so many standard deviations, as it is seen in perspective.
// False if the eye is too close for that to be an ellipse.
bool bell_outline(const Bell *bell, const Projection *projection, double deviations,
                  Ellipse *ellipse);

// Its weight times its density, along the first axis.
double bell_height(const Bell *bell, double place);

// The bells in a plot: two rings each, at one and two standard deviations, or on a strip a curve.

// Each takes k bells. Their insides go behind the rows, and their lines in front.
void bells_fill(const IterationPicture *picture, const Bell *bells);
void bells_trace(const IterationPicture *picture, const Bell *bells);

// Whether an iteration begins with seeds alone. After a search, even the first has whole bells.
static inline bool begins_with_seeds(const Scene *scene, size_t index)
{
    return index == 0 && !scene_options(scene)->best;
}

// A row's colour is a blend of those of the two clusters in which it has most share.

// Takes a pass over the rows.
GBytes *blends_of_rows(const Mixture *mixture, Matrix points);

// From the palette of k clusters. Gives the reference to the canvas's list.
CloudColours blends_for_cloud(const Canvas *canvas, GBytes *blends, const Colour *palette,
                              size_t k);

// What a picture of a mixture says.

// These three are as in an IterativeType.
const char *mixture_name(const MethodOptions *options);
Caption mixture_say_half(const IterationPicture *picture);
Caption mixture_say_converged(const IterationPicture *picture);

// Adds a line for each of the point's largest shares, and for the rest together.
void mixture_describe_shares(const Mixture *mixture, Matrix point, RowCard *card);
