<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.residua</groupId>
    <artifactId>residua-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>residua-all</artifactId>
  <description>The Residua facade, with every bundled plugin.</description>

  <properties>
    <module.name>dev.residua</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.residua</groupId>
      <artifactId>residua-problems</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.residua</groupId>
      <artifactId>residua-sketches</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.residua</groupId>
      <artifactId>residua-least-squares</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.residua</groupId>
      <artifactId>residua-eigen</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.residua</groupId>
      <artifactId>residua-linear-systems</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.residua</groupId>
      <artifactId>residua-block-jacobi</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.residua</groupId>
      <artifactId>residua-trace</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.residua</groupId>
      <artifactId>residua-integrals</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.residua</groupId>
      <artifactId>residua-reduced-rank</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.residua</groupId>
      <artifactId>residua-dmd</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.residua</groupId>
      <artifactId>residua-pde</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.residua</groupId>
      <artifactId>residua-formats</artifactId>
    </dependency>
  </dependencies>
</project>
