"""The bridge, between Debian's rosmaster, a rospy publisher and the real program, all on loopback."""

import contextlib
import os
import socket
import subprocess
import sys

import pytest

from program import ROOT, wait_until
from puppetry import Listening, check_pose

INFO = "int32 unique_id\nstring name\ngeometry_msgs/Vector3 position\ngeometry_msgs/Vector3 rpy\n"
FORMS = {"first": INFO, "second": INFO + "float32 steering_angle\nfloat32 vehicle_speed\nuint32 turn_signal\n"
                                         "bool brake_light\n"}

PUBLISHER = """
import sys
import genpy.dynamic, rospy
parts = ["Header header\\nNpcGhostInfo[] npc_list\\n",
         "MSG: std_msgs/Header\\nuint32 seq\\ntime stamp\\nstring frame_id\\n",
         "MSG: morai_msgs/NpcGhostInfo\\n" + sys.argv[1],
         "MSG: geometry_msgs/Vector3\\nfloat64 x\\nfloat64 y\\nfloat64 z\\n"]
kinds = genpy.dynamic.generate_dynamic("morai_msgs/NpcGhostCmd", ("\\n" + "=" * 80 + "\\n").join(parts))
command = kinds["morai_msgs/NpcGhostCmd"]()
for number in range(20):
    npc = kinds["morai_msgs/NpcGhostInfo"](unique_id=int(sys.argv[2]) + number, name="Bus" if number else "Kia é")
    npc.position.x, npc.position.y, npc.rpy.z = 3.5 * number, -12.25, 30 + number
    command.npc_list.append(npc)
rospy.init_node("sender", anonymous=True)
topic = rospy.Publisher("/NpcGhost_Topic", type(command), queue_size=1)
while not rospy.is_shutdown():
    topic.publish(command)
    rospy.sleep(0.1)
"""


def answers(port):
    with socket.socket() as link:
        return link.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def ros(tmp_path):
    """Starts programs under a master of the test's own."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    environment = {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", "ROS_HOME": str(tmp_path), "TMPDIR": str(tmp_path),
                   "ROS_IP": "127.0.0.1", "ROS_MASTER_URI": f"http://127.0.0.1:{port}"}
    with contextlib.ExitStack() as stack:
        def start(*command):
            stack.callback(stack.enter_context(subprocess.Popen(list(map(str, command)), env=environment)).kill)

        start("rosmaster", "--core", "-p", port)
        wait_until(lambda: answers(port), "rosmaster")
        yield start


def test_one_bridge_takes_both_forms_of_the_message(parisians, city, ros):
    app = Listening(parisians, city)
    ros(ROOT / "tools" / "ros-bridge", "--port", app.port)
    for first, form in [(1, "first"), (70000, "second")]:
        ros(sys.executable, "-c", PUBLISHER, FORMS[form], first)
        for number, kind in [(0, "car"), (19, "bus")]:
            row = app.wait_for(first + number)
            check_pose(row, 3.5 * number, -12.25, 60 - number)
            assert row["puppet_kind"] == kind
    figures, _ = app.stop()
    assert (figures["puppets"], figures["packets_dropped"]) == (40, 0)
