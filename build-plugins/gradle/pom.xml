<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.fencelint</groupId>
    <artifactId>fencelint-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>fencelint-gradle-plugin</artifactId>
  <name>Fencelint Gradle plugin</name>

  <dependencies>
    <dependency>
      <groupId>dev.fencelint</groupId>
      <artifactId>fencelint-runner</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.fencelint</groupId>
      <artifactId>fencelint</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- Gradle's own repository is not Maven Central. This is its API, of the oldest version that will do. -->
    <dependency>
      <groupId>dev.gradleplugins</groupId>
      <artifactId>gradle-api</artifactId>
      <version>7.6.4</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.codehaus.groovy</groupId>
      <artifactId>groovy</artifactId>
      <version>3.0.13</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
