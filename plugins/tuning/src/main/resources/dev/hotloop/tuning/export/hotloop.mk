# Exported by Hotloop; the next export replaces this file.
#
# Makes GNU Make compile and link through hotloop-cc and hotloop-c++. After `make clean`, either run
#   make -f FOLDER/hotloop.mk -f Makefile
# or begin the Makefile with
#   include FOLDER/hotloop.mk

# Make's own functions would cut this file's name at a space.
hotloop_hash := \#
hotloop_folder := $(shell file='$(subst ','\'',$(MAKEFILE_LIST))'; \
  while [ ! -f "$$file" ] && [ "$$file" != "$${file$(hotloop_hash)* }" ]; do file=$${file$(hotloop_hash)* }; done; \
  CDPATH= cd -- "$$(dirname -- "$$file")" && pwd)
ifneq ($(findstring :,$(hotloop_folder)),)
$(error $(hotloop_folder) has a colon, so it cannot be on PATH. Set CC and CXX to its wrappers instead)
endif

# Plain names need no quoting in any rule, and hold in the folders of a recursive make.
export PATH := $(hotloop_folder):$(value PATH)
override CC := hotloop-cc
override CXX := hotloop-c++
# MAKEFLAGS would pass these on only if the command line set a variable too.
override MAKE := $(MAKE) CC=hotloop-cc CXX=hotloop-c++
