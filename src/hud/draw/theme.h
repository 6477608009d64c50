// The one look of the HUD: dark, nearly opaque panels with a light hairline, which stand out from
// light and dark scenes alike.
#pragma once

#include "hud/draw/text.h"

#define RGBA_PANEL 0x232730F5U
#define RGBA_COVER 0x232730FFU // for a panel that may lie over text
#define RGBA_POPUP 0x313744FFU
#define RGBA_HAIRLINE 0xFFFFFF26U
#define RGBA_CONTROL 0xFFFFFF1CU
#define RGBA_CONTROL_HOVER 0xFFFFFF33U
#define RGBA_TRACK 0xFFFFFF40U
#define RGBA_TEXT 0xE9ECF2FFU
#define RGBA_QUIET 0x9FA8B8FFU
#define RGBA_ACCENT 0x6CB2FFFFU
#define RGBA_ACCENT_FILL 0x3D86DBFFU
#define RGBA_ERROR 0xFF8378FFU
#define RGBA_SELECTION 0xFFB83DFFU
#define RGBA_HALO 0x00000070U // keeps a line clear on a light scene

#define STYLE_BODY ((Style){TYPEFACE_SANS, 13, 18, RGBA_TEXT})
#define STYLE_SMALL ((Style){TYPEFACE_SANS, 11, 16, RGBA_QUIET})
#define STYLE_CODE ((Style){TYPEFACE_MONO, 12, 17, RGBA_TEXT})
#define STYLE_NUMBERS ((Style){TYPEFACE_MONO, 11, 15, RGBA_TEXT})

static const float MARGIN = 10;  // around panels
static const float PADDING = 10; // inside them
static const float PANEL_RADIUS = 7, CONTROL_RADIUS = 4;

static inline void paint_panel(Painter *painter, Rect rect) {
  paint_box(painter, rect, PANEL_RADIUS, RGBA_COVER);
  paint_border(painter, rect, PANEL_RADIUS, RGBA_HAIRLINE);
}
