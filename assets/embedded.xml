<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/">
    <file>data/balloons.png</file>
    <file>data/diabetes.csv</file>
    <file>data/iris.csv</file>
    <file>assets/Inter-Regular.otf</file>
    <file>assets/Inter-SemiBold.otf</file>
    <file>assets/page.html</file>
    <file>shaders/common.glsl</file>
    <file>shaders/figure.frag</file>
    <file>shaders/figure.vert</file>
    <file>shaders/spread.frag</file>
    <file>shaders/spread.vert</file>
    <file>shaders/splat.frag</file>
    <file>shaders/splat.vert</file>
  </gresource>
</gresources>
