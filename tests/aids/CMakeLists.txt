foreach(name looks exposure picking overlays together)
    pc_add_test(aids_${name} ${name}.c slow_device.c)
endforeach()
