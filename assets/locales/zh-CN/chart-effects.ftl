## Effects, shaders and videos.
