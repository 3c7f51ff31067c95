/* WITH_X(function) is NULL in a build without library X. */
#ifndef CLIMG_IO_OPTIONAL_H
#define CLIMG_IO_OPTIONAL_H

#ifdef CLIMG_HAVE_GIF
#define WITH_GIF(function) function
#else
#define WITH_GIF(function) NULL
#endif

#ifdef CLIMG_HAVE_JPEG
#define WITH_JPEG(function) function
#else
#define WITH_JPEG(function) NULL
#endif

#ifdef CLIMG_HAVE_PNG
#define WITH_PNG(function) function
#else
#define WITH_PNG(function) NULL
#endif

#ifdef CLIMG_HAVE_STB
#define WITH_STB(function) function
#else
#define WITH_STB(function) NULL
#endif

#ifdef CLIMG_HAVE_TIFF
#define WITH_TIFF(function) function
#else
#define WITH_TIFF(function) NULL
#endif

#ifdef CLIMG_HAVE_WEBP
#define WITH_WEBP(function) function
#else
#define WITH_WEBP(function) NULL
#endif

#endif
