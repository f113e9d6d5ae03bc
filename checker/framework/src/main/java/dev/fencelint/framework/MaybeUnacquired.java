package dev.fencelint.framework;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.checkerframework.framework.qual.SubtypeOf;

/**
 * The type that users know as {@code @Unacquired}. Theirs annotates declarations, so that it needs
 * no dependency and javac 17 reads it from class files.
 */
@Retention(RetentionPolicy.SOURCE)
@Target({ElementType.TYPE_USE, ElementType.TYPE_PARAMETER})
@SubtypeOf({})
@interface MaybeUnacquired {}
