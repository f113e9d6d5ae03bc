<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.fencelint</groupId>
    <artifactId>fencelint-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>fencelint-runner</artifactId>
  <name>Fencelint runner for build plugins</name>

  <dependencies>
    <!-- Has its runnable jar built first. -->
    <dependency>
      <groupId>dev.fencelint</groupId>
      <artifactId>fencelint-cli</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- As a resource, the command line puts none of its libraries on the build tool's class path. -->
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <executions>
          <execution>
            <id>command-line</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>copy-resources</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.outputDirectory}/dev/fencelint/runner</outputDirectory>
              <overwrite>true</overwrite>
              <resources>
                <resource>
                  <directory>../../checker/cli/target</directory>
                  <includes>
                    <include>fencelint-cli-all.jar</include>
                  </includes>
                </resource>
                <resource>
                  <directory>../../distribution/src/launch</directory>
                  <includes>
                    <include>common.flags</include>
                    <include>check*.flags</include>
                  </includes>
                </resource>
              </resources>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
