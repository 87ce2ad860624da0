<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/">
    <file>data/diabetes.csv</file>
    <file>assets/Inter-Regular.otf</file>
    <file>assets/Inter-SemiBold.otf</file>
  </gresource>
</gresources>
