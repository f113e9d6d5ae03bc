<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.fencelint</groupId>
    <artifactId>fencelint-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <!-- Gradle finds the plugin dev.fencelint by this name. -->
  <artifactId>dev.fencelint.gradle.plugin</artifactId>
  <packaging>pom</packaging>
  <name>Fencelint Gradle plugin marker</name>

  <dependencies>
    <dependency>
      <groupId>dev.fencelint</groupId>
      <artifactId>fencelint-gradle-plugin</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
