<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>example</groupId>
    <artifactId>market</artifactId>
    <version>1.0</version>
  </parent>

  <artifactId>ticker</artifactId>

  <dependencies>
    <dependency>
      <groupId>example</groupId>
      <artifactId>feed</artifactId>
      <version>1.0</version>
    </dependency>
    <dependency>
      <groupId>org.jctools</groupId>
      <artifactId>jctools-core</artifactId>
      <version>4.0.5</version>
    </dependency>
  </dependencies>
</project>
