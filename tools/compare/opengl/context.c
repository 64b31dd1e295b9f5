/* A context on EGL's surfaceless platform, which needs no display. */
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdlib.h>

#include "opengl.h"

static EGLDisplay open_display(void)
{
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    return eglInitialize(display, NULL, NULL) ? display : EGL_NO_DISPLAY;
}

void preload_opengl(void)
{
    /* Mesa 22's llvmpipe runs GLSL 4.60, but does not say so. */
    setenv("MESA_GL_VERSION_OVERRIDE", "4.6", 0);
    setenv("MESA_GLSL_VERSION_OVERRIDE", "460", 0);
    eglTerminate(open_display());
}

void open_context(bool is_es, bool allows_halves)
{
    static const EGLint desktop[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 3,
                                     EGL_NONE};
    static const EGLint es[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 2,
                                EGL_NONE};
    if (!allows_halves)
        setenv("GALLIUM_OVERRIDE_CPU_CAPS", "sse4.1", 1);
    EGLDisplay display = open_display();
    unsetenv("GALLIUM_OVERRIDE_CPU_CAPS");
    eglBindAPI(is_es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    EGLContext context =
        eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, is_es ? es : desktop);
    if (!context || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
        conclude(CANNOT_RUN, "EGL gives no surfaceless context for %s; Mesa's llvmpipe would do",
                 is_es ? "OpenGL ES 3.2" : "OpenGL 4.3");
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    if (!is_es) {
        glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
        glEnable(GL_PROGRAM_POINT_SIZE);
    }
}

void check_opengl(const char *doing)
{
    GLenum error = glGetError();
    if (error != GL_NO_ERROR)
        conclude(CANNOT_RUN, "OpenGL reports error 0x%X on %s", error, doing);
}
