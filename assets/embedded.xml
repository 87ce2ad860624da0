<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/">
    <file>data/balloons.png</file>
    <file>data/diabetes.csv</file>
    <file>data/iris.csv</file>
    <file>assets/Inter-Regular.otf</file>
    <file>assets/Inter-SemiBold.otf</file>
    <file>assets/page.html</file>
    <file>shaders/figure.frag</file>
    <file>shaders/figure.vert</file>
  </gresource>
</gresources>
