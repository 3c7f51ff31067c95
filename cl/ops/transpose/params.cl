/* A GPU reads ROWS pixels of a source row at once. */
#define MAX_SPAN (ROWS > SPAN ? ROWS : SPAN)
