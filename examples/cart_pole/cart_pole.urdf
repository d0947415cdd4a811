<?xml version="1.0"?>
<!-- A cart of 1 kg on a rail along x, with a pole of 1 m and 0.1 kg that leans towards +x as its angle grows. -->
<robot name="cart_pole">
  <link name="world"/>

  <joint name="rail" type="prismatic">
    <parent link="world"/>
    <child link="cart"/>
    <axis xyz="1 0 0"/>
    <limit lower="-3" upper="3" effort="100" velocity="100"/>
  </joint>

  <link name="cart">
    <inertial>
      <mass value="1"/>
      <inertia ixx="0.006667" iyy="0.016667" izz="0.016667" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <collision>
      <geometry><box size="0.4 0.2 0.2"/></geometry>
    </collision>
  </link>

  <joint name="pin" type="continuous">
    <parent link="cart"/>
    <child link="pole"/>
    <axis xyz="0 1 0"/>
  </joint>

  <link name="pole">
    <inertial>
      <origin xyz="0 0 0.5"/>
      <mass value="0.1"/>
      <inertia ixx="0.008337" iyy="0.008337" izz="0.0000067" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <collision>
      <origin xyz="0 0 0.5"/>
      <geometry><box size="0.02 0.02 1"/></geometry>
    </collision>
  </link>
</robot>
