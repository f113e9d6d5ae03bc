<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.fencelint</groupId>
    <artifactId>fencelint-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>fencelint-junit</artifactId>
  <name>Fencelint explorer for JUnit 5</name>

  <dependencies>
    <dependency>
      <groupId>dev.fencelint</groupId>
      <artifactId>fencelint-explorer</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- The user's own version of JUnit counts. -->
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <version>5.13.4</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-testkit</artifactId>
      <version>1.13.4</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
