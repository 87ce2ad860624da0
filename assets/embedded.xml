<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/">
    <file>data/diabetes.csv</file>
  </gresource>
</gresources>
