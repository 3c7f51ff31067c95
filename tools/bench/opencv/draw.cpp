#include "opencv/draw.hpp"

Ways draw_opencv()
{
    return {
        { "boxes",
          [](auto &call) {
              for (int i = 0; i < call.job->args.count; i++)
                  draw_box(call[0], call.job->args.boxes[i]);
          } },
        { "overlay",
          [](auto &call) {
              overlay(call, 0, call[1], { 0, 0 });
          } },
    };
}
