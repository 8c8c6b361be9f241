<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.hotloop</groupId>
    <artifactId>hotloop</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>hotloop-model</artifactId>

  <dependencies>
    <dependency>
      <groupId>dev.hotloop</groupId>
      <artifactId>hotloop-viewer</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.hotloop</groupId>
      <artifactId>hotloop-core</artifactId>
      <type>test-jar</type>
    </dependency>
    <dependency>
      <groupId>dev.hotloop</groupId>
      <artifactId>hotloop-viewer</artifactId>
      <type>test-jar</type>
    </dependency>
    <dependency>
      <groupId>org.testfx</groupId>
      <artifactId>testfx-junit5</artifactId>
    </dependency>
    <dependency>
      <groupId>org.hamcrest</groupId>
      <artifactId>hamcrest</artifactId>
    </dependency>
  </dependencies>
</project>
