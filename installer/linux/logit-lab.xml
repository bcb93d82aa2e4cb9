<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-logit-lab">
    <comment>Logit Lab scene</comment>
    <sub-class-of type="application/json"/>
    <icon name="logit-lab"/>
    <glob pattern="*.logit"/>
  </mime-type>
</mime-info>
