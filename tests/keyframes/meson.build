suites += {'keyframes': files('replay.c', 'test-channel.c', 'test-timeline.c')}
