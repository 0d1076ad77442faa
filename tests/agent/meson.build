suites += {
  'agent': files(
    'test-arbiter.c',
    'test-corpus.c',
    'test-formats.c',
    'test-stream.c',
    'transcript.c',
  ),
}
