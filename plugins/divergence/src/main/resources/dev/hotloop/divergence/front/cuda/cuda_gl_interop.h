// Sharing buffers with OpenGL, as declarations only. GLuint and GLenum are unsigned, so GL is not needed.
#pragma once

extern "C" cudaError_t
    cudaGLSetGLDevice(int), cudaGLRegisterBufferObject(unsigned), cudaGLUnregisterBufferObject(unsigned),
    cudaGLMapBufferObject(void **, unsigned), cudaGLUnmapBufferObject(unsigned),
    cudaGraphicsGLRegisterBuffer(cudaGraphicsResource **, unsigned, unsigned),
    cudaGraphicsGLRegisterImage(cudaGraphicsResource **, unsigned, unsigned, unsigned);
