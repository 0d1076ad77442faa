suites += {
  'agent': files(
    'test-arbiter.c',
    'test-corpus.c',
    'test-formats.c',
    'test-models.c',
    'test-reply.c',
    'test-stream.c',
    'transcript.c',
  ),
}
