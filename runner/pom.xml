<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.residua</groupId>
    <artifactId>residua-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../pom.xml</relativePath>
  </parent>

  <artifactId>residua-runner</artifactId>
  <description>The command line.</description>

  <properties>
    <module.name>dev.residua.runner</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.residua</groupId>
      <artifactId>residua-api</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.residua</groupId>
      <artifactId>residua-all</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.residua</groupId>
      <artifactId>residua-conformance-tests</artifactId>
      <scope>runtime</scope>
    </dependency>
    <!-- The stock jar embeds an ASM that cannot read the class files of recent JDKs. -->
    <dependency>
      <groupId>com.google.inject</groupId>
      <artifactId>guice</artifactId>
      <version>7.0.0</version>
      <classifier>classes</classifier>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
      <version>9.10.1</version>
      <scope>runtime</scope>
    </dependency>
    <!-- The Guava that Guice asks for makes recent JDKs warn about sun.misc.Unsafe. -->
    <dependency>
      <groupId>com.google.guava</groupId>
      <artifactId>guava</artifactId>
      <version>33.7.2-jre</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- The launcher copies the jars that this file lists. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/class-path.txt</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
