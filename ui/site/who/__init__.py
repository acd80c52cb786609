"""Who is at this device, on any page: coming back, adding a device, and losing one."""
