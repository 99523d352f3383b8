foreach(name looks exposure picking overlays)
    pc_add_test(aids_${name} ${name}.c slow_device.c)
endforeach()
