<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>example</groupId>
  <artifactId>maven-plugin</artifactId>
  <version>1.0</version>
  <packaging>pom</packaging>

  <modules>
    <module>settings</module>
  </modules>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>17</maven.compiler.release>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <annotationProcessorPaths>
            <path>
              <groupId>dev.fencelint</groupId>
              <artifactId>fencelint</artifactId>
              <version>0.1.0</version>
            </path>
          </annotationProcessorPaths>
          <compilerArgs>
            <arg>-Xplugin:Fencelint --config=${maven.multiModuleProjectDirectory}/fencelint.conf</arg>
          </compilerArgs>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
